//! Mixes a node's own evaluation into the score that its search returns.
//!
//! Near the leaves a search's score is one noisy evaluation, the best of several. The node's own
//! is another, and their mean is nearer the truth than either. Proofs are left as they are.

use super::alpha_beta::Window;
use crate::score::{self, MAX_ESTIMATE};

/// Weights are counted in parts of this.
const WHOLE: i32 = 256;

#[derive(Clone, Copy)]
pub(super) struct Blend {
    evaluation: i32,
    /// The search's share, from 1 to [`WHOLE`].
    search_weight: i32,
}

impl Blend {
    /// A blend in which the evaluation has that weight, which is below 256.
    #[inline]
    pub(super) const fn new(evaluation: i32, weight: i32) -> Self {
        Self { evaluation, search_weight: WHOLE - weight }
    }

    /// The node's score, given its search's.
    #[inline]
    pub(super) fn score(self, searched: i32) -> i32 {
        if score::is_decisive(searched) {
            return searched;
        }
        self.evaluation + ((searched - self.evaluation) * self.search_weight).div_euclid(WHOLE)
    }

    /// The window to search with, so that the node's score falls on the same side of `window`.
    #[inline]
    pub(super) fn inner(self, window: Window) -> Window {
        Window { alpha: self.least_for(window.alpha + 1) - 1, beta: self.least_for(window.beta) }
    }

    /// The least score of a search that gives the node at least that score.
    #[inline]
    fn least_for(self, score: i32) -> i32 {
        if score::is_decisive(score) {
            return score;
        }
        let below = ((self.evaluation - score) * WHOLE).div_euclid(self.search_weight);
        (self.evaluation - below).clamp(-MAX_ESTIMATE, MAX_ESTIMATE + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::WIN;

    #[test]
    fn a_search_fails_high_exactly_when_its_blend_would() {
        let limits = [MAX_ESTIMATE - 1, MAX_ESTIMATE, WIN - 9];
        let scores: Vec<_> = (-40..40).chain(limits).chain(limits.map(|it| -it)).collect();
        for blend in [Blend::new(7, 0), Blend::new(-13, 90), Blend::new(MAX_ESTIMATE, 200)] {
            for (&alpha, &searched) in
                scores.iter().flat_map(|a| scores.iter().map(move |s| (a, s)))
            {
                let inner = blend.inner(Window::above(alpha));
                assert_eq!(inner.beta, inner.alpha + 1);
                assert_eq!(searched > inner.alpha, blend.score(searched) > alpha);
            }
        }
    }
}
