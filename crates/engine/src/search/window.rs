//! The window of a search, and what it becomes when the search's score is adjusted afterwards.

use crate::score::MAX_ESTIMATE;
use crate::transposition::Bound;

/// The scores that matter to a node: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

impl Window {
    /// The null window that asks only whether a score is above `alpha`.
    pub(super) const fn above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    pub(super) const fn contains(self, score: i32) -> bool {
        self.alpha < score && score < self.beta
    }

    /// Whether only a proof, or the lack of one, can answer it.
    pub(super) const fn asks_for_proof(self) -> bool {
        self.alpha >= MAX_ESTIMATE || self.beta <= -MAX_ESTIMATE
    }

    /// The window as the opponent sees it.
    pub(super) const fn negated(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether the node may lie on the principal variation, and so needs an exact score.
    pub(super) const fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// How a score that a search with this window returned relates to the true one.
    pub(super) const fn bound_of(self, score: i32) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score > self.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }
}

/// A change to the score that a search returns. It keeps the order of scores, and leaves proofs as
/// they are.
pub(super) trait Adjustment: Copy {
    /// The adjusted score, given the search's.
    fn score(self, searched: i32) -> i32;

    /// The least score of a search whose adjusted score is at least that.
    fn least_for(self, score: i32) -> i32;

    /// The window to search with, so that the adjusted score falls on the same side of `window`.
    #[inline]
    fn inner(self, window: Window) -> Window {
        Window { alpha: self.least_for(window.alpha + 1) - 1, beta: self.least_for(window.beta) }
    }
}

#[cfg(test)]
pub(super) fn assert_keeps_cutoffs(adjustment: impl Adjustment) {
    let limits = [MAX_ESTIMATE - 1, MAX_ESTIMATE, crate::score::WIN - 9];
    let scores: Vec<_> = (-40..40).chain(limits).chain(limits.map(|it| -it)).collect();
    for &alpha in &scores {
        let inner = adjustment.inner(Window::above(alpha));
        assert_eq!(inner.beta, inner.alpha + 1);
        for &searched in &scores {
            assert_eq!(searched > inner.alpha, adjustment.score(searched) > alpha);
        }
    }
}
