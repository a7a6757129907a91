//! One machine's part of a run.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// One of several equal parts of a run, written `2/8` and counted from 1. Rounds are dealt to the
/// shards in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(crate) number: u16,
    pub(crate) count: u16,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    /// Shard `number` of `count`.
    ///
    /// # Errors
    /// Unless `1 <= number <= count`.
    pub fn new(number: u16, count: u16) -> Result<Self, Error> {
        if (1..=count).contains(&number) {
            return Ok(Self { number, count });
        }
        Err(Error::Settings(format!(
            "there is no shard {number}/{count}: shards count from 1 to N"
        )))
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) => Self::new(number, count),
            _ => Err(Error::Settings(format!(
                "{text:?} is not a shard such as 2/8, of at most {}",
                u16::MAX
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
