//! Simultaneous perturbation stochastic approximation (SPSA), with the gains that fishtest uses.
//!
//! Each pair of games is between two versions of the bot. One has every value moved a step up or
//! down at random, and the other has every value moved the opposite way. The values then move
//! towards the version that won. Steps and updates both shrink as the tuning goes on.

use quoridor_bot_api::Random;

use super::parameter::Parameter;

/// How fast the updates shrink: Spall's α.
const ALPHA: f64 = 0.602;

/// How fast the steps shrink: Spall's γ.
const GAMMA: f64 = 0.101;

/// The updates shrink as if this share of the pairs had already been played: Spall's A.
const STABILITY: f64 = 0.1;

/// The rate is what share of a step one game's lead moves a value at the end: fishtest's `r_end`.
/// It is this divided by the pairs, so that a short tuning can get as far as a long one.
const RATE_TIMES_PAIRS: f64 = 120.0;
const MAX_RATE: f64 = 0.05;

/// Each value's jitter costs strength, so beyond this many parameters the rate is lowered.
const FEW_PARAMETERS: f64 = 2.0;

pub(super) struct Spsa<'a> {
    parameters: &'a [Parameter],
    pairs: f64,
    final_rate: f64,
}

/// The two versions that play one pair.
pub(super) struct Trial {
    /// The values of the first version, and of the second.
    pub(super) versions: [Vec<f64>; 2],
    /// How far each value moves for each game that the first version is ahead.
    updates: Vec<f64>,
}

impl<'a> Spsa<'a> {
    /// A tuning of that many pairs, at `rate` times the default rate.
    pub(super) fn new(parameters: &'a [Parameter], pairs: u64, rate: f64) -> Self {
        let pairs = pairs as f64;
        let share = (FEW_PARAMETERS / parameters.len() as f64).sqrt().min(1.0);
        let final_rate = rate * share * (RATE_TIMES_PAIRS / pairs).min(MAX_RATE);
        Self { parameters, pairs, final_rate }
    }

    /// The trial around `values` for the pair with that index.
    pub(super) fn trial(&self, values: &[f64], pair: u64, random: &mut Random) -> Trial {
        let number = pair as f64 + 1.0;
        let offset = STABILITY * self.pairs;
        let step_factor = libm::pow(self.pairs / number, GAMMA);
        let update_factor =
            libm::pow((offset + self.pairs) / (offset + number), ALPHA) / step_factor;
        let mut trial = Trial { versions: [Vec::new(), Vec::new()], updates: Vec::new() };
        for (parameter, value) in self.parameters.iter().zip(values) {
            let step = if random.one_in(2) { parameter.step } else { -parameter.step };
            trial.versions[0].push(parameter.value_to_play(value + step_factor * step, random));
            trial.versions[1].push(parameter.value_to_play(value - step_factor * step, random));
            trial.updates.push(self.final_rate * update_factor * step);
        }
        trial
    }

    /// Moves `values` by a trial's result: the first version's wins less its losses.
    pub(super) fn learn(&self, values: &mut [f64], trial: &Trial, lead: i32) {
        for ((value, parameter), change) in
            values.iter_mut().zip(self.parameters).zip(&trial.updates)
        {
            *value = parameter.clamp(*value + f64::from(lead) * change);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By fishtest's formulas, with `c_end` 10 and `r_end` 0.012 over 10,000 pairs, pair 100 has
    /// c = 10 × 100^0.101 = 15.922 and a = 1.2 × 10^0.602 = 4.7993, so a win is worth a / c.
    #[test]
    fn the_gains_are_those_of_fishtest() {
        let parameters = ["x=0.0,-60,60".parse().unwrap()];
        let spsa = Spsa::new(&parameters, 10_000, 1.0);
        let trial = spsa.trial(&[0.0], 99, &mut Random::new(1));
        let (first, second) = (trial.versions[0][0], trial.versions[1][0]);
        assert_eq!(format!("{:.3} {:.3}", first.abs(), first + second), "15.922 0.000");

        let mut values = [0.0];
        spsa.learn(&mut values, &trial, 2);
        assert_eq!(format!("{:.4}", values[0] * first.signum()), "0.6029");
    }

    #[test]
    fn many_parameters_move_more_slowly() {
        let parameters = vec!["x=0.0,-60,60".parse().unwrap(); 8];
        let rate = |count| Spsa::new(&parameters[..count], 10_000, 1.0).final_rate;
        assert_eq!(format!("{:?}", [1, 2, 8].map(rate)), "[0.012, 0.012, 0.006]");
    }
}
