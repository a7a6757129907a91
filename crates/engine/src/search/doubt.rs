//! Takes a little off the score of an unlikely move near the leaves.
//!
//! There a score is mostly one noisy evaluation. If it makes a move look best that the priors
//! thought poor, the noise is the likelier cause. Proofs are left as they are.

use super::window::Adjustment;
use crate::parameters::Parameters;
use crate::priors::LOGIT;
use crate::score::{self, MAX_ESTIMATE};

/// A move whose prior lies further below the best is doubted no more for it.
const MAX_GAP: i32 = 4 * LOGIT;

/// What a move's score loses.
#[derive(Clone, Copy)]
pub(super) struct Doubt(i32);

impl Doubt {
    pub(super) const NONE: Self = Self(0);

    /// The doubt at that depth about a move whose prior lies `gap` below the best.
    #[inline]
    pub(super) fn of(gap: i32, depth: i32, parameters: &Parameters) -> Self {
        let rate = if depth < parameters.doubt_depth { parameters.doubt } else { 0 };
        Self(gap.min(MAX_GAP) * rate / LOGIT)
    }
}

impl Adjustment for Doubt {
    #[inline]
    fn score(self, searched: i32) -> i32 {
        if score::is_decisive(searched) { searched } else { (searched - self.0).max(-MAX_ESTIMATE) }
    }

    #[inline]
    fn least_for(self, score: i32) -> i32 {
        if score <= -MAX_ESTIMATE || score > MAX_ESTIMATE {
            return score;
        }
        (score + self.0).min(MAX_ESTIMATE + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::window::assert_keeps_cutoffs;

    #[test]
    fn a_search_fails_high_exactly_when_the_adjusted_score_would() {
        [0, 1, 30].map(Doubt).into_iter().for_each(assert_keeps_cutoffs);
    }
}
