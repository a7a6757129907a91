//! How much a session keeps.

/// The most moves in one game. It is public as `Table::MAX_PLIES`.
pub(crate) const MAX_PLIES: usize = 10_000;

/// The longest record of a past game. It is public as `PastGame::MAX_RECORD_BYTES`.
pub(crate) const MAX_RECORD_BYTES: usize = 100_000;

/// The last second of the year 9999, after which RFC 3339 has no dates.
pub(crate) const MAX_SECONDS: u64 = 253_402_300_799;

/// The most finished games that the save holds while there is no room to file them.
pub(crate) const MAX_UNFILED: usize = 20;

/// The most files of past games.
pub(crate) const MAX_VOLUMES: u32 = 10_000;
