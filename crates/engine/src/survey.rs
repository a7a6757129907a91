//! What both evaluations know about the routes of a position.

use quoridor_rules::{Move, MoveSet, Player, PlayerCount, Position, SquareSet, WallSet};

/// One pawn's ways home, from a single flood fill.
#[derive(Clone, Copy)]
pub(crate) struct Routes {
    pub(crate) steps: u8,
    /// The squares that lie on some shortest route.
    pub(crate) corridor: SquareSet,
    /// Those that lie on every one.
    pub(crate) narrows: SquareSet,
    /// The walls that fit across the corridor, legal or not.
    pub(crate) across: WallSet,
    /// Those that fit across the narrows, and so make the way longer.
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
        let (mut corridor, mut narrows) = (layer, if_single(layer));
        let (mut distance, mut furthest) = (steps, steps);
        for _ in 0..steps {
            phases = [phases[1], phases[2], phases[0]];
            layer = grid.neighbours(layer) & phases[0];
            corridor |= layer;
            narrows |= if_single(layer);
        }
        while !ring.is_empty() {
            ring = grid.neighbours(ring - goal) - region;
            region |= ring;
            distance += 1;
            if !(ring & goal).is_empty() {
                furthest = distance;
            }
        }
        let (across, lengthening) = (grid.slots_across(corridor), grid.slots_across(narrows));
        Self { steps, corridor, narrows, across, lengthening, furthest, region }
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
pub(crate) struct Survey {
    pub(crate) mover: Routes,
    pub(crate) waiter: Routes,
    /// The walls that would touch other walls or the border at least once, and at least twice.
    pub(crate) touching: [WallSet; 2],
}

impl Survey {
    pub(crate) fn new(position: &Position) -> Self {
        let turn = position.turn();
        Self {
            mover: Routes::new(position, turn),
            waiter: Routes::new(position, turn.next(PlayerCount::Two)),
            touching: position.grid().slots_touching(),
        }
    }

    /// The survey of `next`, which `mv` made of the position of this one.
    #[inline]
    pub(crate) fn after(&self, mv: Move, next: &Position) -> Self {
        if let Move::Wall(_) = mv {
            return Self::new(next);
        }
        let waiter = Routes::new(next, next.turn().next(PlayerCount::Two));
        Self { mover: self.waiter, waiter, touching: self.touching }
    }

    /// Gives each move with its kind.
    #[inline]
    pub(crate) fn each_kind(&self, moves: &MoveSet, mut each: impl FnMut(Move, Kind)) {
        for to in moves.pawn_moves() {
            each(Move::Pawn(to), Kind::Pawn { forward: self.mover.corridor.contains(to) });
        }
        // Most walls are across nobody's corridor, and need no look one by one.
        let (theirs, own) = (self.waiter.across, self.mover.across);
        let (idle, [once, twice]) = (moves.walls() - theirs - own, self.touching);
        for (touches, walls) in
            [idle - once, (idle & once) - twice, idle & twice].into_iter().enumerate()
        {
            for wall in walls {
                each(Move::Wall(wall), Kind::Wall { harm: 0, touches, hinders_mover: false });
            }
        }
        for wall in moves.walls() - idle {
            let count = |sets: [WallSet; 2]| sets.iter().filter(|set| set.contains(wall)).count();
            let (harm, touches) = (count([theirs, self.waiter.lengthening]), count(self.touching));
            each(Move::Wall(wall), Kind::Wall { harm, touches, hinders_mover: own.contains(wall) });
        }
    }
}

/// What a move does, in short.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Pawn {
        /// Whether it goes along a shortest route.
        forward: bool,
    },
    Wall {
        /// 0 off the opponent's corridor, 1 across it, 2 across its narrows.
        harm: usize,
        /// At how many points, up to 2, it touches walls or the border.
        touches: usize,
        hinders_mover: bool,
    },
}

impl Kind {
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
