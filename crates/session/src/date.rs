//! Dates, which are kept as seconds since 1970.

use std::time::{Duration, SystemTime};

/// The last second of the year 9999, after which RFC 3339 has no dates.
pub(crate) const MAX_SECONDS: u64 = 253_402_300_799;

/// The time since 1970, unless it is before that or after the year 9999.
pub(crate) fn since_1970(time: SystemTime) -> Option<Duration> {
    time.duration_since(SystemTime::UNIX_EPOCH).ok().filter(|it| it.as_secs() <= MAX_SECONDS)
}

/// The time that many seconds after 1970, unless it is after the year 9999.
pub(crate) fn system_time(seconds: u64) -> Option<SystemTime> {
    let time = SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds));
    time.filter(|_| seconds <= MAX_SECONDS)
}
