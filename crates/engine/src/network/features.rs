//! What the network sees, and what its outputs stand for.
//!
//! The board is turned over for player 2, so that the mover always runs north.

use quoridor_rules::{Move, Orientation, Player, PlayerCount, Position, Square, Wall, WallSet};

use crate::survey::{Kind, Routes, Survey};

/// The measures of one side, as the number of values that each can take.
const SIDE_MEASURES: [usize; 9] = [32, 11, 16, 10, 21, 20, 16, 20, 4];

/// The measures that compare the sides.
const JOINT_MEASURES: [usize; 3] = [33, 15, 33];

/// The walls on the four by four crossings around a pawn.
const NEARBY: usize = 2 * 4 * 4;

/// A side's pawn, the narrow and the wide squares of its corridor, and the walls near it.
const SIDE_FACTS: usize = 3 * Square::COUNT + NEARBY;

/// The other pawn's place, if it is within two files and two ranks.
const FACING: usize = 5 * 5;

/// The inputs that are either so or not. The walls on the board come first.
pub const FACTS: usize = Wall::COUNT + 2 * SIDE_FACTS + FACING;

/// All inputs: the facts, then for each of [`measures`] one input for each value.
pub const INPUTS: usize = FACTS + 2 * sum(&SIDE_MEASURES) + sum(&JOINT_MEASURES);

/// The places that a move can go to: each wall, then the twelve ways for a pawn.
pub const PLACES: usize = Wall::COUNT + 12;

/// The policy's outputs: one for each place, then one for each kind of move.
pub const POLICY: usize = PLACES + Kind::COUNT;

const fn sum(sizes: &[usize]) -> usize {
    match sizes {
        [] => 0,
        [first, rest @ ..] => *first + sum(rest),
    }
}

/// How many values each measure can take, in the order of their inputs.
#[cfg(feature = "unstable-training")]
pub fn measures() -> impl Iterator<Item = usize> {
    SIDE_MEASURES.into_iter().chain(SIDE_MEASURES).chain(JOINT_MEASURES)
}

/// The board as one player sees it.
#[derive(Clone, Copy)]
pub(crate) struct Viewpoint(pub(crate) Player);

impl Viewpoint {
    #[inline]
    pub(crate) const fn square(self, square: Square) -> usize {
        match self.0 {
            Player::One => square.index(),
            _ => square.index() + 72 - 18 * square.rank() as usize,
        }
    }

    #[inline]
    pub(crate) const fn wall(self, wall: Wall) -> usize {
        const RANK: usize = Wall::new(0, 7, Orientation::Horizontal).unwrap().index();
        wall.index() ^ if matches!(self.0, Player::One) { 0 } else { RANK }
    }

    /// How many files and ranks lie between two squares.
    #[inline]
    const fn offset(self, from: Square, to: Square) -> (i32, i32) {
        let ranks = to.rank() as i32 - from.rank() as i32;
        (
            to.file() as i32 - from.file() as i32,
            if matches!(self.0, Player::One) { ranks } else { -ranks },
        )
    }

    /// The policy's output for the place of a move by the pawn on `from`.
    #[inline]
    pub(crate) const fn place(self, mv: Move, from: Square) -> usize {
        match mv {
            Move::Wall(wall) => self.wall(wall),
            Move::Pawn(to) => {
                Wall::COUNT
                    + match self.offset(from, to) {
                        (0, -2) => 0,
                        (files, -1) => (2 + files) as usize,
                        (files @ ..0, 0) => (6 + files) as usize,
                        (files, 0) => (5 + files) as usize,
                        (files, 1) => (9 + files) as usize,
                        _ => 11,
                    }
            }
            Move::Pass => Wall::COUNT,
        }
    }
}

/// The inputs that are on, apart from the walls on the board.
pub(crate) struct Active {
    inputs: [u16; 256],
    len: usize,
}

impl Active {
    #[inline]
    pub(crate) fn new(position: &Position, survey: &Survey) -> Self {
        let mut active = Self { inputs: [0; 256], len: 0 };
        let (mover, waiter) = (position.turn(), position.turn().next(PlayerCount::Two));
        let view = Viewpoint(mover);
        let mut worst = [0; 2];
        let mut next_measure = FACTS;
        for (side, (player, routes)) in
            [(mover, &survey.mover), (waiter, &survey.waiter)].into_iter().enumerate()
        {
            active.add_side(Wall::COUNT + side * SIDE_FACTS, view, position, player, routes);
            let threats = Threats::new(position, survey, player, routes);
            worst[side] = i32::from(routes.steps) + threats.detour as i32;
            let values = [
                usize::from(routes.steps),
                usize::from(position.walls_left(player)),
                usize::from(routes.furthest - routes.steps),
                (routes.region & position.goal(player)).len(),
                routes.region.len() / 4,
                threats.across,
                threats.lengthening,
                threats.detour,
                threats.closing,
            ];
            active.add_measures(&mut next_measure, values, SIDE_MEASURES);
        }
        if let (files @ -2..=2, ranks @ -2..=2) =
            view.offset(position.pawn(mover), position.pawn(waiter))
        {
            active.add(FACTS - FACING + (ranks * 5 + files + 12) as usize);
        }
        let lead = i32::from(survey.waiter.steps) - i32::from(survey.mover.steps);
        let walls = i32::from(position.walls_left(mover)) - i32::from(position.walls_left(waiter));
        let values =
            [lead + 16, walls + 7, worst[1] - worst[0] + 16].map(|value| value.max(0) as usize);
        active.add_measures(&mut next_measure, values, JOINT_MEASURES);
        active
    }

    #[inline]
    pub(crate) fn inputs(&self) -> &[u16] {
        &self.inputs[..self.len]
    }

    #[inline]
    const fn add(&mut self, input: usize) {
        self.inputs[self.len % 256] = input as u16;
        self.len += 1;
    }

    #[inline]
    fn add_measures<const N: usize>(
        &mut self,
        next: &mut usize,
        values: [usize; N],
        sizes: [usize; N],
    ) {
        for (value, size) in values.into_iter().zip(sizes) {
            self.add(*next + value.min(size - 1));
            *next += size;
        }
    }

    #[inline]
    fn add_side(
        &mut self,
        first: usize,
        view: Viewpoint,
        position: &Position,
        player: Player,
        routes: &Routes,
    ) {
        let pawn = position.pawn(player);
        self.add(first + view.square(pawn));
        for square in routes.corridor - pawn.into() {
            let plane = 1 + usize::from(routes.narrows.contains(square));
            self.add(first + plane * Square::COUNT + view.square(square));
        }
        for wall in position.walls() & NEAR[pawn.index()] {
            let (files, ranks) = view.offset(pawn, wall.square());
            // Turned over, a wall is named by the square on its other side.
            let ranks = ranks - i32::from(view.0 != Player::One);
            let crossing = ((ranks + 2) * 4 + files + 2) as usize;
            self.add(first + 3 * Square::COUNT + wall.orientation() as usize * 16 + crossing);
        }
    }
}

/// For each square, the walls on the four by four crossings around it.
static NEAR: [WallSet; Square::COUNT] = {
    let mut near = [WallSet::EMPTY; Square::COUNT];
    let mut i = 0;
    while i < Square::COUNT * NEARBY {
        let square = Square::new((i / NEARBY % 9) as u8, (i / NEARBY / 9) as u8).unwrap();
        let file = (square.file() + (i % 4) as u8).wrapping_sub(2);
        let rank = (square.rank() + (i / 4 % 4) as u8).wrapping_sub(2);
        if let Some(wall) = Wall::new(file, rank, Orientation::ALL[i / 16 % 2]) {
            near[square.index()].insert(wall);
        }
        i += 1;
    }
    near
};

/// What the opponent's next wall could do to a player's routes.
#[derive(Default)]
struct Threats {
    /// The legal walls across the corridor.
    across: usize,
    /// Those across the narrows.
    lengthening: usize,
    /// Those that close a gap, by touching on both sides.
    closing: usize,
    /// The most steps that one of the last kind adds.
    detour: usize,
}

impl Threats {
    #[inline]
    fn new(position: &Position, survey: &Survey, player: Player, routes: &Routes) -> Self {
        if position.walls_left(player.next(PlayerCount::Two)) == 0 {
            return Self::default();
        }
        let across = routes.across & position.open_slots();
        let closing = across & survey.touching[1];
        let (pawn, goal) = (position.pawn(player), position.goal(player));
        let steps =
            closing.iter().filter_map(|wall| position.grid().with_wall(wall).distance(pawn, goal));
        Self {
            across: across.len(),
            lengthening: (across & routes.lengthening).len(),
            closing: closing.len(),
            detour: steps.max().map_or(0, |steps| usize::from(steps - routes.steps)),
        }
    }
}
