//! What both evaluations know about the routes of a position.

use quoridor_rules::{Move, Player, PlayerCount, Position, SquareSet, WallSet};

use crate::checkered::{Checkered, CheckeredGrid, Ring};

/// One pawn's ways home, from a single flood fill.
#[derive(Clone, Copy)]
pub(crate) struct Routes {
    pub(crate) steps: u8,
    /// The squares that lie on some shortest route.
    pub(crate) corridor: SquareSet,
    pub(crate) checkered_corridor: Checkered,
    /// Those that lie on every one.
    pub(crate) bottlenecks: SquareSet,
    /// The walls that fit across the corridor, legal or not.
    pub(crate) across: WallSet,
    /// Those that fit across the bottlenecks, and so make the way longer.
    pub(crate) lengthening: WallSet,
    /// The steps to the furthest goal square that can be reached without crossing another.
    pub(crate) furthest: u8,
    /// All squares that can be reached without crossing the goal.
    pub(crate) region: Checkered,
    /// The steps to the furthest of those.
    pub(crate) reach: u8,
    /// How many of them are no further than the goal.
    pub(crate) nearer: u8,
}

impl Routes {
    #[inline]
    pub(crate) fn new(position: &Position, grid: &CheckeredGrid, player: Player) -> Self {
        let goal = goal_of(position, player);
        let mut ring = Ring::of(position.pawn(player));
        // Rings that are two steps apart go to different halves. That is enough to walk back.
        let (mut region, mut halves) = (Checkered::EMPTY, [Checkered::EMPTY; 2]);
        let half = |distance: u8| usize::from(distance / 2 % 2);
        let mut steps = 0;
        while !ring.meets(goal) && !ring.is_empty() {
            region |= ring;
            halves[half(steps)] |= ring;
            ring = grid.next_ring(ring).outside(&region);
            steps += 1;
        }
        region |= ring;
        let nearer = region.len() as u8;

        let (mut corridor, mut bottlenecks) = (Checkered::EMPTY, Checkered::EMPTY);
        let mut layer = ring.within(goal);
        for distance in (0..=steps).rev() {
            corridor |= layer;
            bottlenecks |= layer.if_single();
            layer = grid.next_ring(layer).within(&halves[half(distance.wrapping_sub(1))]);
        }

        let (mut distance, mut furthest) = (steps, steps);
        while !ring.is_empty() {
            ring = grid.next_ring(ring.outside(goal)).outside(&region);
            region |= ring;
            distance += 1;
            if ring.meets(goal) {
                furthest = distance;
            }
        }

        let (checkered_corridor, corridor) = (corridor, corridor.squares());
        let bottlenecks = bottlenecks.squares();
        Self {
            steps,
            corridor,
            checkered_corridor,
            bottlenecks,
            across: position.grid().slots_across(corridor),
            lengthening: position.grid().slots_across(bottlenecks),
            furthest,
            region,
            reach: distance.saturating_sub(1).max(steps),
            nearer,
        }
    }
}

/// The squares on which the player wins.
#[inline]
pub(crate) fn goal_of(position: &Position, player: Player) -> &'static Checkered {
    Checkered::side(position.size(), position.goal_side(player))
}

/// The routes of a position of two players.
#[derive(Clone, Copy)]
pub(crate) struct RouteInfo {
    pub(crate) grid: CheckeredGrid,
    pub(crate) mover: Routes,
    pub(crate) opponent: Routes,
    /// The walls that would touch other walls or the border at least once, and at least twice.
    pub(crate) touching: [WallSet; 2],
}

impl RouteInfo {
    pub(crate) fn new(position: &Position) -> Self {
        let (grid, turn) = (CheckeredGrid::new(position.grid()), position.turn());
        let [mover, opponent] =
            [turn, turn.next(PlayerCount::Two)].map(|player| Routes::new(position, &grid, player));
        Self { grid, mover, opponent, touching: position.grid().slots_touching() }
    }

    /// Makes it the info of the position, given that before the last move and that move.
    #[inline]
    pub(crate) fn renew(&mut self, position: &Position, origin: Option<(&Self, Move)>) {
        let Some((before, mv)) = origin else {
            *self = Self::new(position);
            return;
        };
        let turn = position.turn();
        if let Move::Wall(wall) = mv {
            self.grid = before.grid.with_wall(wall);
            self.touching = position.grid().slots_touching();
            self.mover = Routes::new(position, &self.grid, turn);
        } else {
            (self.grid, self.touching, self.mover) =
                (before.grid, before.touching, before.opponent);
        }
        self.opponent = Routes::new(position, &self.grid, turn.next(PlayerCount::Two));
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
