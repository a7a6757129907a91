//! How likely each move of a position is to be the best.

use quoridor_rules::{Move, Orientation, Square, Wall, WallSet};

/// The unit of a move's prior: one that is this much higher is `e` times as likely to be best.
#[cfg_attr(not(feature = "unstable-training"), allow(unreachable_pub))]
pub const LOGIT: i32 = 256;

/// Evaluators keep priors within this, which leaves room to add to them.
pub(crate) const MAX_PRIOR: i32 = 48 * LOGIT;

/// What stands in the place of a wall that cannot be played. Additions leave it below any prior.
pub(crate) const ILLEGAL: i16 = -26_000;

/// The most moves that a pawn can have against one other.
const MAX_PAWN_MOVES: usize = 5;

/// Each wall, at its index.
pub(crate) static WALLS: [Wall; Wall::COUNT] = {
    let mut walls = [Wall::new(0, 0, Orientation::Horizontal).unwrap(); Wall::COUNT];
    let mut i = 0;
    while i < Wall::COUNT {
        let wall = Wall::new(i as u8 % 8, i as u8 / 8 % 8, Orientation::ALL[i / 64]).unwrap();
        walls[wall.index()] = wall;
        i += 1;
    }
    walls
};

/// The prior of each legal move: the logarithm of its chance to be best, up to a constant.
///
/// Those of the walls lie in one array, so that vector instructions can work on many at once.
pub(crate) struct Priors {
    /// `None` if the mover has no wall.
    pub(crate) walls: Option<[i16; Wall::COUNT]>,
    pawn_moves: [(Move, i16); MAX_PAWN_MOVES],
    pawn_move_count: usize,
}

impl Priors {
    #[inline]
    pub(crate) const fn new() -> Self {
        Self { walls: None, pawn_moves: [(Move::Pass, 0); MAX_PAWN_MOVES], pawn_move_count: 0 }
    }

    #[inline]
    pub(crate) fn add_pawn_move(&mut self, to: Square, prior: i32) {
        self.pawn_moves[self.pawn_move_count] = (Move::Pawn(to), limited(prior));
        self.pawn_move_count += 1;
    }

    #[inline]
    pub(crate) fn pawn_moves(&self) -> &[(Move, i16)] {
        &self.pawn_moves[..self.pawn_move_count]
    }

    #[inline]
    pub(crate) fn pawn_moves_mut(&mut self) -> &mut [(Move, i16)] {
        &mut self.pawn_moves[..self.pawn_move_count]
    }

    /// Each legal move with its prior.
    #[cfg(feature = "unstable-training")]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Move, i16)> {
        let walls =
            WALLS.iter().map(|&wall| Move::Wall(wall)).zip(self.walls.into_iter().flatten());
        self.pawn_moves().iter().copied().chain(walls.filter(|&(_, prior)| prior != ILLEGAL))
    }
}

#[inline]
pub(crate) fn limited(prior: i32) -> i16 {
    prior.clamp(-MAX_PRIOR, MAX_PRIOR) as i16
}

/// For each wall of a rank, all ones if it is in the set and otherwise zero. Ranks are counted
/// through both orientations, as the walls' indices are.
#[inline]
pub(crate) fn lane_masks(walls: WallSet) -> impl Fn(usize) -> [i16; 8] {
    static MASKS: [[i16; 8]; 256] = {
        let mut masks = [[0; 8]; 256];
        let mut i = 0;
        while i < 256 * 8 {
            let (byte, bit) = (i / 8, i % 8);
            masks[byte][bit] = if byte & (1 << bit) == 0 { 0 } else { -1 };
            i += 1;
        }
        masks
    };
    let bytes = walls.bits().to_le_bytes();
    move |rank| MASKS[usize::from(bytes[rank])]
}
