//! Shrinks a lead each time that its pawn makes a move that gains no step.
//!
//! The rules have no draw by repetition, but one pawn can bar a corridor for ever. The evaluation
//! then sees a lead, whose owner can only step to and fro. With this discount, the deeper such a
//! line is searched, the nearer its score is to level. It depends on the move alone, not on the path
//! to it, and leaves proofs as they are, so it neither makes nor hides one.

use quoridor_rules::{Move, Position};

use super::window::Adjustment;
use crate::parameters::Parameters;
use crate::score::{self, MAX_ESTIMATE};

/// Shares are counted in parts of this.
const WHOLE: i32 = 256;

#[derive(Clone, Copy)]
pub(super) struct Stall {
    /// The share of a lead that is left, from 1 to [`WHOLE`].
    kept: i32,
}

impl Stall {
    /// The discount on a move, if it has one. With many walls in hand, waiting is an ordinary plan.
    #[inline]
    pub(super) fn of(position: &Position, mv: Move, parameters: &Parameters) -> Option<Self> {
        let Move::Pawn(to) = mv else { return None };
        let in_hand: i32 = position.players().map(|it| i32::from(position.walls_left(it))).sum();
        let loss = parameters.stall_loss - parameters.stall_loss_per_wall * in_hand;
        if loss <= 0 {
            return None;
        }
        let mover = position.turn();
        let both = [position.pawn(mover), to].into_iter().collect();
        let (nearest, _) = position.grid().nearest(both, position.goal(mover))?;
        (nearest != to.into()).then_some(Self { kept: WHOLE - loss })
    }
}

impl Adjustment for Stall {
    #[inline]
    fn score(self, searched: i32) -> i32 {
        if searched <= 0 || score::is_win(searched) {
            searched
        } else {
            searched * self.kept / WHOLE
        }
    }

    #[inline]
    fn least_for(self, score: i32) -> i32 {
        if score <= 0 || score::is_win(score) {
            return score;
        }
        ((score * WHOLE + self.kept - 1) / self.kept).min(MAX_ESTIMATE + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::window::assert_keeps_cutoffs;

    #[test]
    fn a_search_fails_high_exactly_when_the_adjusted_score_would() {
        [1, 100, WHOLE].map(|kept| Stall { kept }).into_iter().for_each(assert_keeps_cutoffs);
    }
}
