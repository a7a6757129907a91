//! Mixes a node's own evaluation into the score that its search returns.
//!
//! Near the leaves a search's score is one noisy evaluation, the best of several. The node's own
//! is another, and their mean is nearer the truth than either. Proofs are left as they are.

use super::window::Adjustment;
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
}

impl Adjustment for Blend {
    #[inline]
    fn score(self, searched: i32) -> i32 {
        if score::is_decisive(searched) {
            return searched;
        }
        self.evaluation + ((searched - self.evaluation) * self.search_weight).div_euclid(WHOLE)
    }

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
    use crate::search::window::assert_keeps_cutoffs;

    #[test]
    fn a_search_fails_high_exactly_when_the_adjusted_score_would() {
        [Blend::new(7, 0), Blend::new(-13, 90), Blend::new(MAX_ESTIMATE, 200)]
            .into_iter()
            .for_each(assert_keeps_cutoffs);
    }
}
