//! How much a session keeps. `docs/limits.md` lists these for users.

/// The most moves in one game. It is public as `Table::MAX_PLIES`.
pub(crate) const MAX_PLIES: usize = 10_000;

/// The longest name in a seat. It is public as `Seat::MAX_NAME_BYTES`.
pub(crate) const MAX_NAME_BYTES: usize = 200;

/// No rating, and no opponent's, is higher.
pub(crate) const MAX_RATING: u32 = 4000;

/// The longest record of a past game.
pub(crate) const MAX_RECORD_BYTES: usize = 100_000;

/// The longest record of an analysis.
pub(crate) const MAX_ANALYSIS_BYTES: usize = 500_000;

/// The most games in a file that is imported.
pub(crate) const MAX_IMPORTED: usize = 50_000;

/// The most finished games that the save holds while there is no room to file them.
pub(crate) const MAX_UNFILED_GAMES: usize = 20;

/// The most facts that the save holds meanwhile. Only a migration makes so many.
pub(crate) const MAX_UNFILED_FACTS: usize = 5000;

/// The most volumes of one series.
pub(crate) const MAX_VOLUMES: u32 = 10_000;
