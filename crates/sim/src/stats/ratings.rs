//! Ratings from a round robin: the Bradley-Terry model, fitted by maximum likelihood.

use super::pentanomial::Sample;
use super::{ELO_PER_LOGIT, Estimate, Pentanomial, expected_score, logistic};

type Matrix = Vec<Vec<f64>>;

/// Each bot's Elo above the mean of the field. `results` holds two bots and the first one's pairs
/// for every pairing of `bots` bots.
///
/// Margins come from the variance that the pairs showed (the sandwich estimator), so they credit
/// paired openings as a match does.
pub(crate) fn ratings(bots: usize, results: &[([usize; 2], Pentanomial)]) -> Vec<Estimate> {
    let samples: Vec<_> = results.iter().map(|&(who, pairs)| (who, pairs.sample())).collect();
    let logits = fit(bots, &samples);
    let estimate = |bot| {
        let error = standard_error(bot, &logits, &samples);
        Estimate::new(ELO_PER_LOGIT * logits[bot], ELO_PER_LOGIT * error)
    };
    (0..bots).map(estimate).collect()
}

/// Each bot's Elo above the mean of a large field, without margins. `results` holds two bots, their
/// games and the first one's share of the points.
///
/// Each bot is also given one drawn game, spread over its opponents, so that every Elo is finite.
pub(crate) fn field_ratings(bots: usize, results: &[([usize; 2], f64, f64)]) -> Vec<f64> {
    let drawn = 1.0 / bots.saturating_sub(1).max(1) as f64;
    let sample = |&(who, games, share): &([usize; 2], f64, f64)| {
        let size = games + drawn;
        (who, Sample { size, mean: (games * share + drawn / 2.0) / size, variance: 0.0 })
    };
    let samples: Vec<_> = results.iter().map(sample).collect();
    fit(bots, &samples).into_iter().map(|logit| ELO_PER_LOGIT * logit).collect()
}

/// One bot's Elo from its pairs against opponents whose Elo is known.
pub(crate) fn performance(results: &[(u32, Pentanomial)]) -> Estimate {
    let mut samples: Vec<_> =
        results.iter().map(|&(elo, pairs)| (elo, pairs.pairs() as f64, pairs.score())).collect();
    // Half a drawn pair against the last opponent keeps the Elo finite.
    samples.extend(results.last().map(|&(elo, _)| (elo, 0.5, 0.5)));
    let expected = |elo: f64, opponent: u32| expected_score(elo - f64::from(opponent));
    let (mut low, mut high) = (-4000.0, 8000.0);
    while high - low > 0.01 {
        let elo = f64::midpoint(low, high);
        let surplus: f64 = samples
            .iter()
            .map(|&(other, pairs, score)| pairs * (score - expected(elo, other)))
            .sum();
        *(if surplus > 0.0 { &mut low } else { &mut high }) = elo;
    }
    let variance = |&(other, pairs, _): &(u32, f64, f64)| {
        2.0 * pairs * expected(low, other) * (1.0 - expected(low, other))
    };
    Estimate::new(low, ELO_PER_LOGIT / samples.iter().map(variance).sum::<f64>().sqrt())
}

/// The log-odds of each bot, by Newton's method.
fn fit(bots: usize, samples: &[([usize; 2], Sample)]) -> Vec<f64> {
    let mut logits = vec![0.0; bots];
    for _ in 0..100 {
        let step = solve(curvature(&logits, samples), gradient(&logits, samples));
        let length = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
        for (logit, change) in logits.iter_mut().zip(step) {
            *logit += change / length.max(1.0);
        }
        if length < 1e-10 {
            break;
        }
    }
    logits
}

/// How far each bot's points exceed those that `logits` predict.
fn gradient(logits: &[f64], samples: &[([usize; 2], Sample)]) -> Vec<f64> {
    let mut gradient = vec![0.0; logits.len()];
    for &([first, second], sample) in samples {
        let surplus = sample.size * (sample.mean - logistic(logits[first] - logits[second]));
        gradient[first] += surplus;
        gradient[second] -= surplus;
    }
    gradient
}

/// The information matrix, plus one everywhere: that pins the mean rating, which the games leave
/// free, and makes the matrix positive definite.
fn curvature(logits: &[f64], samples: &[([usize; 2], Sample)]) -> Matrix {
    let mut matrix = vec![vec![1.0; logits.len()]; logits.len()];
    for &([first, second], sample) in samples {
        let expected = logistic(logits[first] - logits[second]);
        let weight = sample.size * expected * (1.0 - expected);
        for (bot, other) in [(first, second), (second, first)] {
            matrix[bot][bot] += weight;
            matrix[bot][other] -= weight;
        }
    }
    matrix
}

fn standard_error(bot: usize, logits: &[f64], samples: &[([usize; 2], Sample)]) -> f64 {
    let unit = (0..logits.len()).map(|other| f64::from(other == bot)).collect();
    let influence = solve(curvature(logits, samples), unit);
    let variance = |&([first, second], sample): &([usize; 2], Sample)| {
        let lever = influence[first] - influence[second];
        lever * lever * sample.size * sample.variance
    };
    samples.iter().map(variance).sum::<f64>().sqrt()
}

/// Gauss-Jordan elimination; a positive definite matrix needs no pivoting.
fn solve(mut matrix: Matrix, mut right: Vec<f64>) -> Vec<f64> {
    for pivot in 0..right.len() {
        let pivot_row = matrix[pivot].clone();
        for row in (0..right.len()).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            for (entry, above) in matrix[row].iter_mut().zip(&pivot_row) {
                *entry -= factor * above;
            }
            right[row] -= factor * right[pivot];
        }
    }
    right.iter().enumerate().map(|(row, value)| value / matrix[row][row]).collect()
}

#[cfg(test)]
mod tests {
    use super::super::assert_close;
    use super::*;

    #[test]
    fn two_bots_share_the_lead_of_their_match() {
        let pairs = Pentanomial::new([34, 54, 63, 64, 75]);
        let rated = ratings(2, &[([0, 1], pairs)]);
        assert_close(rated[0].value, pairs.elo().value / 2.0);
        assert_close(rated[1].value, -pairs.elo().value / 2.0);
        assert_close(rated[0].margin, pairs.elo().margin / 2.0);
    }

    #[test]
    fn odds_of_three_to_one_are_191_elo_a_rung() {
        let rung = Pentanomial::new([100, 0, 600, 0, 900]);
        let two_rungs = Pentanomial::new([16, 0, 288, 0, 1296]);
        let rated = ratings(3, &[([0, 1], rung), ([0, 2], two_rungs), ([1, 2], rung)]);
        assert_close(rated[0].value, 190.85);
        assert!(rated[1].value.abs() < 1e-6);
        assert_close(rated[2].value, -190.85);
    }

    #[test]
    fn sweeps_give_finite_ratings_in_order() {
        let sweep = Pentanomial::new([0, 0, 0, 0, 500_000]);
        let rated = ratings(3, &[([0, 1], sweep), ([0, 2], sweep), ([1, 2], sweep)]);
        assert!(rated.iter().all(|rating| rating.value.is_finite() && rating.margin.is_finite()));
        assert!(rated.is_sorted_by(|better, worse| better.value > worse.value + 1000.0));
    }
}
