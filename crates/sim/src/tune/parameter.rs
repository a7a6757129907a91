//! An option that is being tuned.

use std::str::FromStr;

use quoridor_bot_api::Random;
use serde::{Deserialize, Serialize};

use crate::Error;

/// No number of a parameter is further from zero. Up to here, whole numbers are exact.
const MAX_MAGNITUDE: f64 = 1e15;

/// The default step is the range divided by this.
const STEPS_IN_RANGE: f64 = 12.0;

/// A numeric option of a bot, with its first value and the range to look in.
///
/// It is written `NAME=START,MIN,MAX`, and takes only whole values unless one of the three has a
/// decimal point. A fourth number is the *step*: how far above and below the current value the two
/// versions of the bot play at the end, SPSA's `c_end`. Earlier steps are larger. The default is a
/// twelfth of the range, and for whole numbers at least a half.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    name: String,
    start: f64,
    pub(super) min: f64,
    pub(super) max: f64,
    pub(super) step: f64,
    pub(super) integer: bool,
}

impl Parameter {
    /// The option's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value that the tuning begins with.
    pub fn start(&self) -> f64 {
        self.start
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let Self { ref name, start, min, max, step, .. } = *self;
        if name.trim().is_empty() {
            return Err("a parameter needs a name".into());
        }
        let refuse = |fault: String| Err(format!("the parameter {name} {fault}"));
        if ![start, min, max].iter().all(|number| number.abs() <= MAX_MAGNITUDE) {
            let most = MAX_MAGNITUDE;
            return refuse(format!("has a number that is not between -{most:e} and {most:e}"));
        }
        if min >= max {
            return refuse(format!("needs a minimum below its maximum, not {min} and {max}"));
        }
        if !(min..=max).contains(&start) {
            return refuse(format!("starts at {start}, outside its range of {min} to {max}"));
        }
        if !(step.is_normal() && (0.0..=max - min).contains(&step)) {
            return refuse(format!("needs a step above 0 and within its range, not {step}"));
        }
        Ok(())
    }

    pub(super) fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }

    /// The value to play with. A whole number is rounded up or down at random, so that on
    /// average it is `value`.
    pub(super) fn value_to_play(&self, value: f64, random: &mut Random) -> f64 {
        let share = random.below(1000) as f64 / 1000.0;
        self.clamp(if self.integer { (value + share).floor() } else { value })
    }

    /// The value to report: whole, or with as many digits as the range makes meaningful.
    pub(super) fn round(&self, value: f64) -> f64 {
        let decimals = if self.integer { 0.0 } else { 3.0 - (self.max - self.min).log10().floor() };
        let rounded = format!("{value:.0$}", decimals.max(0.0) as usize).parse().unwrap_or(value);
        // Adding zero turns -0 into 0.
        self.clamp(rounded) + 0.0
    }
}

impl FromStr for Parameter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let wrong =
            || Error::Settings("a parameter is NAME=START,MIN,MAX, such as Margin=80,0,300".into());
        let (name, list) = text.split_once('=').ok_or_else(wrong)?;
        let words: Vec<_> = list.split(',').map(str::trim).collect();
        let numbers: Result<Vec<f64>, _> = words.iter().map(|word| word.parse()).collect();
        let (start, min, max, step) = match numbers.map_err(|_| wrong())?[..] {
            [start, min, max] => (start, min, max, None),
            [start, min, max, step] => (start, min, max, Some(step)),
            _ => return Err(wrong()),
        };
        let integer = words[..3].iter().all(|word| word.parse::<i64>().is_ok());
        let usual_step = (max - min) / STEPS_IN_RANGE;
        let step = step.unwrap_or(if integer { usual_step.max(0.5) } else { usual_step });
        let parameter = Self { name: name.trim().into(), start, min, max, step, integer };
        parameter.check().map_err(Error::Settings)?;
        Ok(parameter)
    }
}
