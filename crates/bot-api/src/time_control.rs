//! The time that each player has for a whole game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Clock;

/// The most seconds for the base time, and for the increment.
const MAX_SECONDS: u64 = 1_000_000;

/// A clock's time at the start of a game and its gain with each move, written in seconds as
/// `BASE+INC`. Both are whole milliseconds.
///
/// ```
/// let control: quoridor_bot_api::TimeControl = "10+0.1".parse()?;
/// assert_eq!(control.clock().increment().as_millis(), 100);
/// # Ok::<(), quoridor_bot_api::TimeControlError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TimeControl {
    base_ms: u64,
    increment_ms: u64,
}

/// Why something is no [`TimeControl`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TimeControlError {
    /// The text has another form.
    #[error("a clock is BASE+INC in seconds, with up to three decimals, such as 10+0.1")]
    Syntax,
    /// The clock would start without any time.
    #[error("a clock must start with at least 0.001 seconds")]
    NoTime,
    /// One of the times is too long.
    #[error("a clock's time and increment are at most {MAX_SECONDS} seconds")]
    TooLong,
}

impl TimeControl {
    /// A player's clock before the first move.
    pub fn clock(self) -> Clock {
        Clock::new(Duration::from_millis(self.base_ms), Duration::from_millis(self.increment_ms))
    }

    /// The time control that starts with that clock. Parts of a millisecond are dropped.
    pub fn of(clock: Clock) -> Self {
        let whole_ms = |time: Duration| time.as_millis().try_into().unwrap_or(u64::MAX);
        Self { base_ms: whole_ms(clock.remaining()), increment_ms: whole_ms(clock.increment()) }
    }

    /// Checks that a game can be played with it, as with any that has been read from text.
    ///
    /// # Errors
    /// If it starts without time, or with too much.
    pub fn check(self) -> Result<(), TimeControlError> {
        if self.base_ms == 0 {
            return Err(TimeControlError::NoTime);
        }
        if self.base_ms.max(self.increment_ms) > MAX_SECONDS * 1000 {
            return Err(TimeControlError::TooLong);
        }
        Ok(())
    }
}

/// The milliseconds in a number of seconds, if they are whole.
fn parse_ms(seconds: &str) -> Option<u64> {
    let ms = 1000.0 * seconds.trim().parse::<f64>().ok()?;
    let is_whole = (ms - ms.round()).abs() < 1e-6;
    (ms >= 0.0 && is_whole).then_some(ms.round() as u64)
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (Some(base_ms), Some(increment_ms)) = (parse_ms(base), parse_ms(increment)) else {
            return Err(TimeControlError::Syntax);
        };
        let control = Self { base_ms, increment_ms };
        control.check()?;
        Ok(control)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base_ms as f64 / 1000.0, self.increment_ms as f64 / 1000.0)
    }
}

impl TryFrom<String> for TimeControl {
    type Error = TimeControlError;

    fn try_from(text: String) -> Result<Self, TimeControlError> {
        text.parse()
    }
}

impl From<TimeControl> for String {
    fn from(control: TimeControl) -> Self {
        control.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seconds_are_read_and_written() {
        for (typed, written) in
            [("10+0.1", "10+0.1"), ("60", "60+0"), (".5 + .010", "0.5+0.01"), ("1.001", "1.001+0")]
        {
            assert_eq!(typed.parse::<TimeControl>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for typed in ["", "+1", "1+", "0+1", "-1", "1+-1", "1+2+3", "40/60", "inf", "nan", "1e30"] {
            assert!(typed.parse::<TimeControl>().is_err(), "{typed}");
        }
        assert!("1+0.0005".parse::<TimeControl>().unwrap_err().to_string().contains("decimals"));
    }
}
