//! The statistics of comparing a match with its baseline.

use crate::Pentanomial;
use crate::stats::expected_score;

/// The margin, in standard errors of the change.
const STANDARD_ERRORS: f64 = 4.0;

/// Added to every margin. Near a score of 100 % losses are too few to be normally distributed.
const SLACK: f64 = 0.005;

/// A loss that lies this many standard errors beyond the margin fails 19 checks in 20.
const POWER_ERRORS: f64 = 1.645;

/// A loss of so many Elo takes almost any score to nothing.
const MAX_LOSS: u32 = 4000;

/// A match that stops early calls an unchanged bot weaker at most this often.
const FALSE_ALARM_RATE: f64 = 0.0001;

/// A match that stops early lets the loss that it looks for pass at most this often.
const MISS_RATE: f64 = 0.01;

/// No match stops sooner, since fewer pairs say too little about their variance.
const MIN_PAIRS: u64 = 50;

/// The pairs of a match, beside those of its baseline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison {
    pub(super) baseline: Pentanomial,
    pub(super) now: Pentanomial,
}

impl Comparison {
    /// The score now, less that of the baseline.
    pub(super) fn change(self) -> f64 {
        self.now.score() - self.baseline.score()
    }

    /// How far apart chance may put two scores of the same bots.
    pub(super) fn margin(self) -> f64 {
        margin(self.variance())
    }

    /// Whether the pairs so far tell an unchanged bot from one that has lost `elo`.
    ///
    /// This is Wald's sequential test of the change in score. The variance of the change includes
    /// the baseline's own error, so the error rates hold however often the question is asked.
    pub(super) fn is_settled(self, elo: u32) -> bool {
        if self.now.pairs() < MIN_PAIRS {
            return false;
        }
        let feared_drop = drop_in_score(self.baseline, elo.into());
        let drop = -self.change();
        let log_likelihood_ratio = feared_drop * (drop - feared_drop / 2.0) / self.variance();
        let is_unchanged = log_likelihood_ratio <= libm::log(MISS_RATE);
        let is_weaker = log_likelihood_ratio >= -libm::log(FALSE_ALARM_RATE);
        is_unchanged || (is_weaker && drop > self.margin())
    }

    /// The variance of the change.
    ///
    /// Pooling both samples is right for an unchanged bot. But a bot that plays just like its
    /// opponent splits every pair, and any edit then brings a variance that the baseline never had.
    /// So the samples are also taken apart, and the larger answer counts.
    fn variance(self) -> f64 {
        let baseline_pairs = self.baseline.pairs() as f64;
        let pairs = self.now.pairs().max(1) as f64;
        let pooled = (self.baseline + self.now).sample().variance;
        let together = pooled / baseline_pairs + pooled / pairs;
        let apart =
            self.baseline.sample().variance / baseline_pairs + self.now.sample().variance / pairs;
        together.max(apart)
    }
}

/// The smallest loss, in Elo, that a match of that many games shows 19 times in 20 against
/// the baseline. It is `None` if even losing every game might pass.
pub(super) fn detectable_loss(baseline: Pentanomial, games: u64) -> Option<u32> {
    let sample = baseline.sample();
    let pairs = games.div_ceil(2) as f64;
    (1..=MAX_LOSS).find(|&elo| {
        let drop = drop_in_score(baseline, elo.into());
        let score = sample.mean - drop;
        // A changed bot may split fewer pairs than the baseline's did, so allow for pairs whose two
        // games are independent.
        let pair_variance = sample.variance.max(score * (1.0 - score) / 2.0);
        let variance = sample.variance / sample.size + pair_variance / pairs;
        drop >= margin(variance) + POWER_ERRORS * variance.sqrt()
    })
}

fn margin(variance: f64) -> f64 {
    STANDARD_ERRORS * variance.sqrt() + SLACK
}

/// What a loss of `elo` takes off the baseline's score.
fn drop_in_score(baseline: Pentanomial, elo: f64) -> f64 {
    baseline.sample().mean - expected_score(baseline.elo().value - elo)
}

#[cfg(test)]
mod tests {
    use quoridor_bot_api::Random;

    use super::*;

    /// Adds a random pair between bots that are `elo` apart, of which six in ten are split.
    fn add_pair(pairs: &mut Pentanomial, elo: f64, random: &mut Random) {
        let double_wins = expected_score(elo) - 0.3;
        let roll = random.next_u64() as f64 / u64::MAX as f64;
        if roll < double_wins {
            pairs.record(4);
        } else if roll < double_wins + 0.6 {
            pairs.record(2);
        } else {
            pairs.record(0);
        }
    }

    /// Blesses and checks 1,000 times, looking for a loss of 60 Elo in at most 1,000 pairs. Returns
    /// how often the check fails, and its mean length in pairs.
    fn failures_and_length(elo: f64) -> (u64, u64) {
        let mut random = Random::new(1);
        let mut failures = 0;
        let mut pairs = 0;
        for _ in 0..1000 {
            let mut baseline = Pentanomial::default();
            for _ in 0..2000 {
                add_pair(&mut baseline, 0.0, &mut random);
            }
            let mut comparison = Comparison { baseline, now: Pentanomial::default() };
            while comparison.now.pairs() < 1000 && !comparison.is_settled(60) {
                add_pair(&mut comparison.now, elo, &mut random);
            }
            failures += u64::from(comparison.change() < -comparison.margin());
            pairs += comparison.now.pairs();
        }
        (failures, pairs / 1000)
    }

    #[test]
    fn an_unchanged_bot_passes_early() {
        let (failures, pairs) = failures_and_length(0.0);
        assert_eq!(failures, 0);
        assert!(pairs < 200, "{pairs}");
    }

    #[test]
    fn the_loss_that_is_looked_for_fails_early() {
        let (failures, pairs) = failures_and_length(-60.0);
        assert!(failures >= 980, "{failures}");
        assert!(pairs < 350, "{pairs}");
    }

    #[test]
    fn a_baseline_without_variance_does_not_narrow_the_margin() {
        // The score of 46 % is 2.5 standard errors from the baseline's 50 %.
        let baseline = Pentanomial::new([0, 0, 2000, 0, 0]);
        let comparison = Comparison { baseline, now: Pentanomial::new([145, 0, 250, 0, 105]) };
        assert!(comparison.change() > -comparison.margin());
    }

    #[test]
    fn a_lopsided_baseline_detects_less() {
        let loss = |counts| detectable_loss(Pentanomial::new(counts), 1600);
        assert_eq!(loss([640, 0, 1920, 0, 640]), Some(58));
        assert_eq!(loss([0, 0, 128, 0, 3072]), Some(198));
        assert_eq!(loss([3200, 0, 0, 0, 0]), None);
    }
}
