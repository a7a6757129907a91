//! Shrinks a lead each time that its pawn makes a move that gains no step.
//!
//! The rules have no draw by repetition, but one pawn can bar a corridor for ever. The evaluation
//! then sees a lead, whose owner can only step to and fro. With this discount, the deeper such a
//! line is searched, the nearer its score is to level. It depends on the move alone, not on the path
//! to it, and leaves proofs as they are, so it neither makes nor hides one.

use quoridor_rules::{Move, Position};

use super::alpha_beta::Window;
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

    /// The move's score, given its search's.
    #[inline]
    pub(super) const fn score(self, searched: i32) -> i32 {
        if searched <= 0 || score::is_win(searched) {
            searched
        } else {
            searched * self.kept / WHOLE
        }
    }

    /// The window to search with, so that the move's score falls on the same side of `window`.
    #[inline]
    pub(super) fn inner(self, window: Window) -> Window {
        Window { alpha: self.least_for(window.alpha + 1) - 1, beta: self.least_for(window.beta) }
    }

    /// The least score of a search that gives the move at least that score.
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
    use crate::score::WIN;

    #[test]
    fn a_search_fails_high_exactly_when_the_discounted_score_would() {
        let limits = [MAX_ESTIMATE - 1, MAX_ESTIMATE, WIN - 9];
        let scores: Vec<_> = (-40..40).chain(limits).chain(limits.map(|it| -it)).collect();
        for stall in [1, 100, WHOLE].map(|kept| Stall { kept }) {
            for (&alpha, &searched) in
                scores.iter().flat_map(|a| scores.iter().map(move |s| (a, s)))
            {
                let inner = stall.inner(Window::above(alpha));
                assert_eq!(inner.beta, inner.alpha + 1);
                assert_eq!(searched > inner.alpha, stall.score(searched) > alpha);
            }
        }
    }
}
