//! Counts of pair results, and the Elo that follows from them.

use std::f64::consts::SQRT_2;
use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::{ELO_PER_LOGIT, Estimate, NORMALIZED_ELO_PER_DEVIATION};

/// The score per game of a pair worth 0, ½, 1, 1½ and 2 points.
pub(super) const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs of games gave the first bot 0, ½, 1, 1½ and 2 points.
///
/// The two games of a pair share an opening, so the pair is the independent sample, not the game.
///
/// When every pair ended alike (a clean sweep, say) the counts show no variance and would claim
/// certainty. Estimates then add half a lost pair and half a won one, so all of them are finite.
///
/// ```
/// let pairs = quoridor_sim::Pentanomial::new([34, 54, 63, 64, 75]);
/// assert_eq!(format!("{:.0} ± {:.0}", pairs.elo().value, pairs.elo().margin), "56 ± 28");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pentanomial([u64; 5]);

impl Pentanomial {
    /// Takes the counts, from two losses to two wins.
    pub fn new(counts: [u64; 5]) -> Self {
        Self(counts)
    }

    /// The counts, from two losses to two wins.
    pub fn counts(self) -> [u64; 5] {
        self.0
    }

    /// The number of pairs.
    pub fn pairs(self) -> u64 {
        self.0.into_iter().fold(0, u64::saturating_add)
    }

    /// The first bot's share of the points, from 0 to 1; a half before any pair.
    pub fn score(self) -> f64 {
        if self.pairs() == 0 { 0.5 } else { Sample::of(self.weights()).mean }
    }

    /// The first bot's lead in logistic Elo.
    pub fn elo(self) -> Estimate {
        let sample = self.sample();
        let won = sample.mean;
        let lost = 1.0 - won;
        let slope = ELO_PER_LOGIT / (won * lost);
        Estimate::new(ELO_PER_LOGIT * libm::log(won / lost), slope * sample.standard_error())
    }

    /// The first bot's lead in normalized Elo: the lead in score divided by its deviation, which
    /// measures how many games it takes to show.
    pub fn normalized_elo(self) -> Estimate {
        let sample = self.sample();
        let scale = NORMALIZED_ELO_PER_DEVIATION / sample.variance.sqrt();
        Estimate::new(scale * (sample.mean - 0.5), scale * sample.standard_error())
    }

    /// The likelihood of superiority: the chance, from 0 to 1, that the first bot is stronger.
    pub fn los(self) -> f64 {
        let sample = self.sample();
        0.5 * libm::erfc((0.5 - sample.mean) / sample.standard_error() / SQRT_2)
    }

    /// Counts a pair in which the first bot made `half_points`, from 0 to 4.
    pub(crate) fn record(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    /// Whether one bot won every game.
    pub(crate) fn is_sweep(self) -> bool {
        self.pairs() > 0 && self.0[0].max(self.0[4]) == self.pairs()
    }

    pub(super) fn weights(self) -> [f64; 5] {
        self.0.map(|count| count as f64)
    }

    /// The moments of the counts, padded if they show no variance.
    pub(crate) fn sample(self) -> Sample {
        let mut weights = self.weights();
        if self.0.contains(&self.pairs()) {
            weights[0] += 0.5;
            weights[4] += 0.5;
        }
        Sample::of(weights)
    }
}

impl Add for Pentanomial {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].saturating_add(other.0[index])))
    }
}

/// The size, mean and variance of weighted pair scores.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub(crate) size: f64,
    pub(crate) mean: f64,
    pub(crate) variance: f64,
}

impl Sample {
    pub(super) fn of(weights: [f64; 5]) -> Self {
        let size: f64 = weights.iter().sum();
        let average = |of: &dyn Fn(f64) -> f64| {
            weights.iter().zip(SCORES).map(|(weight, score)| weight * of(score)).sum::<f64>() / size
        };
        let mean = average(&|score| score);
        Self { size, mean, variance: average(&|score| (score - mean) * (score - mean)) }
    }

    fn standard_error(self) -> f64 {
        (self.variance / self.size).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::super::assert_close;
    use super::*;

    /// The figures are those of fastchess's tests.
    #[test]
    fn elo_agrees_with_fastchess() {
        let ahead = Pentanomial::new([34, 54, 63, 64, 75]);
        assert_close(ahead.elo().value, 55.58);
        assert_close(ahead.elo().margin, 27.65);
        assert_close(ahead.normalized_elo().value, 57.94);
        assert_close(ahead.normalized_elo().margin, 28.28);

        let behind = Pentanomial::new([332, 433, 498, 333, 334]);
        assert_close(behind.elo().value, -8.64);
        assert_close(behind.elo().margin, 10.33);
        assert_close(behind.los(), 0.0505);
    }

    #[test]
    fn a_sweep_is_finite_and_claims_no_more_than_the_rule_of_three() {
        for pairs in [1, 10, 500, 1_000_000] {
            let won = Pentanomial::new([0, 0, 0, 0, pairs]).elo();
            let lost = Pentanomial::new([pairs, 0, 0, 0, 0]).elo();
            assert_close(won.value, 400.0 * (2.0 * pairs as f64 + 1.0).log10());
            assert_close(lost.value, -won.value);
            assert!(won.value - won.margin < 400.0 * (pairs as f64 / 3.0).log10());
        }
    }

    #[test]
    fn pairs_that_all_split_leave_a_margin() {
        for pairs in [0, 1, 100] {
            let level = Pentanomial::new([0, 0, pairs, 0, 0]);
            assert!(level.elo().value.abs() < 1e-9);
            assert!(level.elo().margin > 1.0 && level.elo().margin.is_finite());
            assert_close(level.los(), 0.5);
            assert_close(level.score(), 0.5);
        }
    }
}
