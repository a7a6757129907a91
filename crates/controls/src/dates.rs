//! Dates as the person's own calendar has them.

use std::time::SystemTime;

use chrono::{DateTime, TimeDelta, Utc};

/// The frontend's time zone: how many seconds its clocks are ahead of UTC at a given time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TimeZone(pub(crate) Option<fn(SystemTime) -> i32>);

impl TimeZone {
    /// The day of that time, such as `31 Jan 2030`.
    pub(crate) fn date(self, time: SystemTime) -> String {
        let offset = self.0.map_or(0, |offset_at| offset_at(time));
        let local = DateTime::<Utc>::from(time) + TimeDelta::seconds(offset.into());
        local.format("%-d %b %Y").to_string()
    }
}
