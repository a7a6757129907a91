//! What both evaluations know about the routes of a position.

use quoridor_rules::{Move, Player, PlayerCount, Position, SquareSet, WallSet};

/// One pawn's ways home, from a single flood fill.
#[derive(Clone, Copy)]
pub(crate) struct Routes {
    pub(crate) steps: u8,
    /// The squares that lie on some shortest route.
    pub(crate) corridor: SquareSet,
    /// Those that lie on every one.
    pub(crate) bottlenecks: SquareSet,
    /// The walls that fit across the corridor, legal or not.
    pub(crate) across: WallSet,
    /// Those that fit across the bottlenecks, and so make the way longer.
    pub(crate) lengthening: WallSet,
    /// The steps to the furthest goal square that can be reached without crossing another.
    pub(crate) furthest: u8,
    /// All squares that can be reached without crossing the goal.
    pub(crate) region: SquareSet,
}

impl Routes {
    #[inline]
    pub(crate) fn new(position: &Position, player: Player) -> Self {
        let (grid, goal) = (position.grid(), position.goal(player));
        let mut ring = SquareSet::from(position.pawn(player));
        // Distances modulo three are enough to walk back: `phases[0]` holds the latest ring.
        let (mut region, mut phases) = (ring, [ring, SquareSet::EMPTY, SquareSet::EMPTY]);
        let mut steps = 0;
        while (ring & goal).is_empty() && !ring.is_empty() {
            ring = grid.neighbours(ring) - region;
            region |= ring;
            phases = [phases[2] | ring, phases[0], phases[1]];
            steps += 1;
        }

        let mut layer = ring & goal;
        let (mut corridor, mut bottlenecks) = (layer, if_single(layer));
        let (mut distance, mut furthest) = (steps, steps);
        for _ in 0..steps {
            phases = [phases[1], phases[2], phases[0]];
            layer = grid.neighbours(layer) & phases[0];
            corridor |= layer;
            bottlenecks |= if_single(layer);
        }
        while !ring.is_empty() {
            ring = grid.neighbours(ring - goal) - region;
            region |= ring;
            distance += 1;
            if !(ring & goal).is_empty() {
                furthest = distance;
            }
        }
        let (across, lengthening) = (grid.slots_across(corridor), grid.slots_across(bottlenecks));
        Self { steps, corridor, bottlenecks, across, lengthening, furthest, region }
    }
}

#[inline]
fn if_single(squares: SquareSet) -> SquareSet {
    let mut rest = squares.iter();
    rest.next();
    if rest.next().is_none() { squares } else { SquareSet::EMPTY }
}

/// The routes of a position of two players.
#[derive(Clone, Copy)]
pub(crate) struct RouteInfo {
    pub(crate) mover: Routes,
    pub(crate) opponent: Routes,
    /// The walls that would touch other walls or the border at least once, and at least twice.
    pub(crate) touching: [WallSet; 2],
}

impl RouteInfo {
    pub(crate) fn new(position: &Position) -> Self {
        let turn = position.turn();
        Self {
            mover: Routes::new(position, turn),
            opponent: Routes::new(position, turn.next(PlayerCount::Two)),
            touching: position.grid().slots_touching(),
        }
    }

    /// The info of `next`, which `mv` made of the position of this one.
    #[inline]
    pub(crate) fn after(&self, mv: Move, next: &Position) -> Self {
        if let Move::Wall(_) = mv {
            return Self::new(next);
        }
        let opponent = Routes::new(next, next.turn().next(PlayerCount::Two));
        Self { mover: self.opponent, opponent, touching: self.touching }
    }

    /// The kind of a legal move.
    #[inline]
    pub(crate) fn kind(&self, mv: Move) -> MoveKind {
        match mv {
            Move::Wall(wall) => {
                let count =
                    |sets: [WallSet; 2]| sets.iter().filter(|set| set.contains(wall)).count();
                MoveKind::Wall {
                    harm: count([self.opponent.across, self.opponent.lengthening]),
                    touches: count(self.touching),
                    hinders_mover: self.mover.across.contains(wall),
                }
            }
            Move::Pawn(to) => MoveKind::Pawn { forward: self.mover.corridor.contains(to) },
            Move::Pass => MoveKind::Pawn { forward: false },
        }
    }
}

/// What a move does, in short.
#[derive(Clone, Copy)]
pub(crate) enum MoveKind {
    Pawn {
        /// Whether it goes along a shortest route.
        forward: bool,
    },
    Wall {
        /// 0 off the opponent's corridor, 1 across it, 2 across its bottlenecks.
        harm: usize,
        /// At how many points, up to 2, it touches walls or the border.
        touches: usize,
        hinders_mover: bool,
    },
}

impl MoveKind {
    pub(crate) const COUNT: usize = 3 * 3 * 2 + 2;

    #[inline]
    pub(crate) const fn index(self) -> usize {
        match self {
            Self::Wall { harm, touches, hinders_mover } => {
                (harm * 3 + touches) * 2 + hinders_mover as usize
            }
            Self::Pawn { forward } => Self::COUNT - 2 + forward as usize,
        }
    }
}
