use std::time::{Duration, SystemTime};

use quoridor_rules::Game;

use crate::{Ending, Outcome, Seat, SessionError, Table};

/// The last second of the year 9999, after which RFC 3339 has no dates.
pub(crate) const MAX_SECONDS: u64 = 253_402_300_799;

/// A finished game that a [`Session`](crate::Session) keeps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    /// It has an outcome.
    pub(crate) table: Table,
    /// In seconds since 1970.
    pub(crate) ended: Option<u64>,
    pub(crate) record: Option<String>,
}

impl PastGame {
    /// The longest [record](Self::with_record) that a game can keep.
    pub const MAX_RECORD_BYTES: usize = 100_000;

    /// A game from elsewhere, to [import](crate::Session::import). `rival_elo` is the rival's
    /// strength if the game was rated.
    ///
    /// # Errors
    /// If the seats or the outcome do not fit the game, or the game is too long or cannot be rated.
    pub fn new(
        game: Game,
        seats: Vec<Seat>,
        outcome: Outcome,
        rival_elo: Option<u32>,
    ) -> Result<Self, SessionError> {
        outcome.check(game.position())?;
        let stopped = (outcome.ending != Ending::Goal).then_some(outcome);
        let table = Table { game, seats, seed: 0, number: 0, counts: false, rival_elo, stopped };
        table.check()?;
        Ok(Self { table, ended: None, record: None })
    }

    /// Sets when the game ended. A time before 1970 or after 9999 counts as unknown.
    #[must_use]
    pub fn with_end_time(self, time: SystemTime) -> Self {
        Self { ended: seconds(time), ..self }
    }

    /// Keeps the text that the game was read from, for its names, comments and side lines.
    ///
    /// # Errors
    /// If the text is longer than [`MAX_RECORD_BYTES`](Self::MAX_RECORD_BYTES).
    pub fn with_record(self, record: String) -> Result<Self, SessionError> {
        if record.len() > Self::MAX_RECORD_BYTES {
            return Err(SessionError::RecordTooLong);
        }
        Ok(Self { record: Some(record), ..self })
    }

    /// The game, with its seats and its outcome.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// When it ended, to the second, if the session had [a clock](crate::Session::with_clock).
    pub fn end_time(&self) -> Option<SystemTime> {
        SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(self.ended?))
    }

    /// The text that it was imported from, if that was kept.
    pub fn record(&self) -> Option<&str> {
        self.record.as_deref()
    }
}

pub(crate) fn seconds(time: SystemTime) -> Option<u64> {
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs();
    (seconds <= MAX_SECONDS).then_some(seconds)
}
