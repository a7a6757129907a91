//! The sequential probability ratio test.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::likelihood::{self, Distribution};
use super::{NORMALIZED_ELO_PER_DEVIATION, Pentanomial, expected_score};
use crate::Error;

/// The chance of each wrong verdict.
const ERROR_RATE: f64 = 0.05;

/// Stands in for a count of zero, which would rule that result out under every hypothesis.
const EMPTY_COUNT: f64 = 0.001;

/// The largest bound, either way. A greater lead shows in a few dozen games without any test.
const MAX_ELO: f64 = 100.0;

/// A sequential test of "the first bot leads by `elo0`" (H0) against "by `elo1`" (H1), which errs
/// either way one time in twenty.
///
/// ```
/// use quoridor_sim::{Pentanomial, Sprt, Verdict};
///
/// let test = Sprt::normalized(0.0, 10.0)?;
/// assert_eq!(test.verdict(Pentanomial::new([10, 0, 20, 0, 12])), None);
/// assert_eq!(test.verdict(Pentanomial::new([100, 0, 400, 0, 200])), Some(Verdict::H1));
/// # Ok::<(), quoridor_sim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    model: Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Model {
    Normalized,
    Logistic,
}

#[derive(Deserialize)]
struct Unchecked {
    elo0: f64,
    elo1: f64,
    model: Model,
}

impl TryFrom<Unchecked> for Sprt {
    type Error = Error;

    fn try_from(Unchecked { elo0, elo1, model }: Unchecked) -> Result<Self, Error> {
        if -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO {
            return Ok(Self { elo0, elo1, model });
        }
        Err(Error::Settings(format!(
            "SPRT bounds must rise and lie between -{MAX_ELO} and {MAX_ELO}, not {elo0} and {elo1}"
        )))
    }
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Verdict {
    /// The lower bound: the gain is not there.
    H0,
    /// The upper bound: the gain is real.
    H1,
}

impl Sprt {
    /// A test with bounds in normalized Elo, whose length depends on the bounds alone.
    ///
    /// # Errors
    /// Unless `-100 <= elo0 < elo1 <= 100`.
    pub fn normalized(elo0: f64, elo1: f64) -> Result<Self, Error> {
        Unchecked { elo0, elo1, model: Model::Normalized }.try_into()
    }

    /// A test with bounds in logistic Elo.
    ///
    /// # Errors
    /// Unless `-100 <= elo0 < elo1 <= 100`.
    pub fn logistic(elo0: f64, elo1: f64) -> Result<Self, Error> {
        Unchecked { elo0, elo1, model: Model::Logistic }.try_into()
    }

    /// The ratio at which H1 is accepted; H0 is accepted at its negative.
    pub fn threshold(self) -> f64 {
        libm::log((1.0 - ERROR_RATE) / ERROR_RATE)
    }

    /// The log-likelihood ratio of H1 to H0, each at its exact maximum.
    pub fn llr(self, pairs: Pentanomial) -> f64 {
        let counts = pairs.weights().map(|count| count.max(EMPTY_COUNT));
        let total: f64 = counts.iter().sum();
        let observed = counts.map(|count| count / total);
        let h0 = self.fit(observed, self.elo0);
        let h1 = self.fit(observed, self.elo1);
        (0..5).map(|index| counts[index] * libm::log(h1[index] / h0[index])).sum()
    }

    /// The accepted hypothesis, or `None` while the test needs more pairs.
    pub fn verdict(self, pairs: Pentanomial) -> Option<Verdict> {
        let llr = self.llr(pairs);
        if llr >= self.threshold() {
            Some(Verdict::H1)
        } else if llr <= -self.threshold() {
            Some(Verdict::H0)
        } else {
            None
        }
    }

    fn fit(self, observed: Distribution, elo: f64) -> Distribution {
        match self.model {
            Model::Normalized => {
                likelihood::with_deviations(observed, elo / NORMALIZED_ELO_PER_DEVIATION)
            }
            Model::Logistic => likelihood::with_mean(observed, expected_score(elo)),
        }
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let model = if self.model == Model::Normalized { "normalized" } else { "logistic" };
        write!(f, "{} to {} {model} Elo", self.elo0, self.elo1)
    }
}

#[cfg(test)]
mod tests {
    use super::super::assert_close;
    use super::*;

    /// The figures are those of fastchess's tests.
    #[test]
    fn ratios_agree_with_fastchess() {
        for (test, counts, llr) in [
            (Sprt::normalized(0.0, 2.0), [365, 16618, 36229, 16974, 390], 2.25),
            (Sprt::normalized(-1.75, 0.25), [127, 4883, 10712, 5150, 104], 3.01),
            (Sprt::normalized(0.0, 5.0), [0, 0, 0, 0, 5550], 111.82),
            (Sprt::logistic(0.5, 2.5), [223, 9863, 21279, 10037, 246], -3.07),
        ] {
            assert_close(test.unwrap().llr(Pentanomial::new(counts)), llr);
        }
    }

    #[test]
    fn few_pairs_decide_nothing_and_many_do() {
        let test = Sprt::normalized(0.0, 20.0).unwrap();
        let verdict = |counts| test.verdict(Pentanomial::new(counts));
        for few in [[0; 5], [0, 0, 0, 0, 5], [5, 0, 0, 0, 0], [0, 0, 50, 0, 0]] {
            assert_eq!(verdict(few), None, "{few:?}");
        }
        assert_eq!(verdict([0, 0, 0, 0, 50]), Some(Verdict::H1));
        assert_eq!(verdict([50, 0, 0, 0, 0]), Some(Verdict::H0));
        assert_eq!(verdict([0, 0, 1000, 0, 0]), Some(Verdict::H0));
    }

    #[test]
    fn senseless_bounds_are_refused() {
        for (elo0, elo1) in [(5.0, 5.0), (5.0, 0.0), (f64::NAN, 1.0), (0.0, 101.0)] {
            assert!(Sprt::normalized(elo0, elo1).is_err());
        }
        assert!(serde_json::from_str::<Sprt>(r#"{"elo0":3,"elo1":1,"model":"logistic"}"#).is_err());
    }
}
