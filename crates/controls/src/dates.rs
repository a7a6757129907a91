//! Dates as the person's own calendar has them.

use std::time::SystemTime;

use chrono::{DateTime, TimeDelta, Utc};

/// The frontend's time zone: how many seconds its clocks are ahead of UTC at a given time.
#[derive(Clone, Copy, Debug)]
pub struct TimeZone(pub fn(SystemTime) -> i32);

impl Default for TimeZone {
    fn default() -> Self {
        Self(|_| 0)
    }
}

impl TimeZone {
    /// The day of that time, such as `31 Jan 2030`.
    pub fn date(self, time: SystemTime) -> String {
        let local = DateTime::<Utc>::from(time) + TimeDelta::seconds(self.0(time).into());
        local.format("%-d %b %Y").to_string()
    }
}
