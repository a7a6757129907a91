//! The most likely distribution of pair results under a hypothesis.
//!
//! A hypothesis fixes one figure of the distribution and leaves the rest free. This is the
//! generalized SPRT of Michel Van den Bergh, which fishtest and fastchess also use.

use super::pentanomial::{SCORES, Sample};

/// The probabilities of the five results of a pair.
pub(super) type Distribution = [f64; 5];

const MAX_STEPS: usize = 200;

/// The distribution that explains `observed` best among those with this mean score.
pub(super) fn with_mean(observed: Distribution, mean: f64) -> Distribution {
    centred(observed, SCORES.map(|score| score - mean))
}

/// The distribution that explains `observed` best among those whose mean lies `deviations`
/// standard deviations above a half.
///
/// The constraint is not linear in the probabilities, so each step solves its tangent at the
/// latest guess. Going only half way there keeps counts with little variance from oscillating.
pub(super) fn with_deviations(observed: Distribution, deviations: f64) -> Distribution {
    let mut guess = [0.2; 5];
    let mut best = guess;
    for _ in 0..MAX_STEPS {
        let Sample { mean, variance, .. } = Sample::of(guess);
        let tangent = SCORES.map(|score| {
            let spread = variance + (score - mean) * (score - mean);
            score - 0.5 - deviations * spread / (2.0 * variance.sqrt())
        });
        best = centred(observed, tangent);
        if best.iter().zip(guess).all(|(new, old)| (new - old).abs() <= 1e-6 * old) {
            break;
        }
        guess = std::array::from_fn(|index| f64::midpoint(guess[index], best[index]));
    }
    best
}

/// The distribution that explains `observed` best among those where `values` average zero.
///
/// It is `observed / (1 + λ · value)` for the one multiplier λ that meets the constraint, found by
/// Newton's method inside a shrinking bracket.
fn centred(observed: Distribution, values: [f64; 5]) -> Distribution {
    let mut low = -1.0 / values.into_iter().fold(f64::EPSILON, f64::max);
    let mut high = -1.0 / values.into_iter().fold(-f64::EPSILON, f64::min);
    let mut multiplier = 0.0;
    for _ in 0..MAX_STEPS {
        let mut excess = 0.0;
        let mut slope = 0.0;
        for (probability, value) in observed.into_iter().zip(values) {
            let term = value / (1.0 + multiplier * value);
            excess += probability * term;
            slope += probability * term * term;
        }
        if excess * excess <= 1e-22 * slope {
            break;
        }
        if excess > 0.0 {
            low = multiplier;
        } else {
            high = multiplier;
        }
        let newton = multiplier + excess / slope;
        multiplier = if low < newton && newton < high { newton } else { f64::midpoint(low, high) };
    }
    std::array::from_fn(|index| observed[index] / (1.0 + multiplier * values[index]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every mix of empty, rare and common results.
    fn lopsided_distributions() -> impl Iterator<Item = Distribution> {
        (0..4_usize.pow(5)).map(|code| {
            let counts: [f64; 5] =
                std::array::from_fn(|index| [0.001, 1.0, 40.0, 1e5][code >> (2 * index) & 3]);
            counts.map(|count| count / counts.iter().sum::<f64>())
        })
    }

    #[test]
    fn solutions_meet_their_constraints() {
        for observed in lopsided_distributions() {
            for target in [-0.41, -0.02, 0.0, 0.002, 0.04, 0.2, 0.41] {
                let fit = Sample::of(with_deviations(observed, target));
                let deviations = (fit.mean - 0.5) / fit.variance.sqrt();
                assert!((fit.size - 1.0).abs() < 1e-6, "{observed:?} {target} {fit:?}");
                assert!((deviations - target).abs() < 1e-5, "{observed:?} {target} {deviations}");

                let fit = Sample::of(with_mean(observed, 0.5 + target));
                assert!((fit.mean - 0.5 - target).abs() < 1e-6, "{observed:?} {target}");
            }
        }
    }
}
