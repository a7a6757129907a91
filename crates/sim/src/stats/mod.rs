//! The statistics of paired games: pure functions of counts.
//!
//! Logarithms come from `libm`, not from the platform, so that a sequential test stops at the same
//! pair on every machine.

mod likelihood;
mod pentanomial;
mod ratings;
mod sprt;

pub use pentanomial::Pentanomial;
pub(crate) use ratings::{field_ratings, performance, ratings};
pub use sprt::{Sprt, Verdict};

use std::f64::consts::LN_10;

/// Standard errors in a two-sided 95 % margin.
const Z_95: f64 = 1.959_963_984_540_054;

/// Elo points in one unit of log-odds.
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// Normalized Elo points in one standard deviation of a pair's score.
const NORMALIZED_ELO_PER_DEVIATION: f64 = 800.0 / LN_10 / std::f64::consts::SQRT_2;

/// A measured value with its 95 % margin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The best guess.
    pub value: f64,
    /// Half the width of the 95 % confidence interval.
    pub margin: f64,
}

impl Estimate {
    fn new(value: f64, standard_error: f64) -> Self {
        Self { value, margin: Z_95 * standard_error }
    }

    /// The share of `hits` in `trials`, in percent. The margin is that of Agresti and Coull, which
    /// does not vanish at 0 or 100.
    pub(crate) fn percent(hits: u64, trials: u64) -> Self {
        let padded_trials = trials as f64 + 4.0;
        let padded = (hits as f64 + 2.0) / padded_trials;
        let error = (padded * (1.0 - padded) / padded_trials).sqrt();
        Self::new(100.0 * hits as f64 / trials.max(1) as f64, 100.0 * error)
    }
}

/// The expected score at a lead of `logit` log-odds.
fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-logit))
}

/// The expected score at a lead of `elo`.
pub(crate) fn expected_score(elo: f64) -> f64 {
    logistic(elo / ELO_PER_LOGIT)
}

#[cfg(test)]
#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 0.005 * expected.abs(), "{actual} is not {expected}");
}
