//! Which move to try next: the evaluator's prior, corrected by what has worked in this search.

use quoridor_rules::{Move, Player, Square, Wall};

use crate::evaluator::NAT;

/// A move that waits to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) prior: i32,
}

impl Candidate {
    pub(super) const NONE: Self = Self { mv: Move::Pass, prior: 0 };

    /// The most moves that a position of two players can have.
    pub(super) const MOST: usize = Wall::COUNT + 5;
}

/// Takes the candidate with the highest prior out of `list[from..]`.
#[inline]
pub(super) fn take_best(list: &mut Vec<Candidate>, from: usize) -> Option<Candidate> {
    let best = (from..list.len()).max_by_key(|&index| list[index].prior)?;
    Some(list.swap_remove(best))
}

/// How often each move has lately refuted a line, or failed to.
pub(super) struct History([[i16; Square::COUNT + Wall::COUNT]; 2]);

impl History {
    /// The value that repeated success tends to.
    const LIMIT: i32 = 8192;

    pub(super) const fn new() -> Self {
        Self([[0; Square::COUNT + Wall::COUNT]; 2])
    }

    /// What to add to the move's prior.
    #[inline]
    pub(super) fn bonus(&self, player: Player, mv: Move) -> i32 {
        i32::from(self.0[player.index() % 2][index(mv)]) * (2 * NAT) / Self::LIMIT
    }

    /// Rewards the move by `change`, or punishes it if that is negative.
    #[inline]
    pub(super) fn update(&mut self, player: Player, mv: Move, change: i32) {
        let value = &mut self.0[player.index() % 2][index(mv)];
        *value += (change - i32::from(*value) * change.abs() / Self::LIMIT) as i16;
    }
}

#[inline]
const fn index(mv: Move) -> usize {
    match mv {
        Move::Pawn(square) => square.index(),
        Move::Wall(wall) => Square::COUNT + wall.index(),
        Move::Pass => 0,
    }
}
