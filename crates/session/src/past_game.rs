use std::time::{Duration, SystemTime};

use quoridor_rules::Game;

use crate::limits::{self, MAX_SECONDS};
use crate::{Ending, Outcome, Seat, SessionError, Table};

/// A finished game that a [`Session`](crate::Session) keeps.
///
/// ```
/// # use quoridor_rules::{Game, Player};
/// # use quoridor_session::{Ending, Outcome, PastGame, Seat, Session};
/// # let mut session = Session::in_memory(quoridor_bots::registry(), &[]);
/// let outcome = Outcome::new(Player::One, Ending::Resignation(Player::Two));
/// let game = PastGame::new(Game::default(), vec![Seat::Human, Seat::Human], outcome, None)?;
/// assert_eq!(session.import(vec![game]).added, 1);
/// assert_eq!(session.past_games().games[0].table().outcome(), Some(outcome));
/// # Ok::<(), quoridor_session::SessionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    /// The game, which always has an outcome.
    pub(crate) table: Table,
    /// When the game ended, in seconds since 1970.
    pub(crate) ended: Option<u64>,
    pub(crate) record: Option<String>,
}

impl PastGame {
    /// The longest [record](Self::with_record) that a game can keep.
    pub const MAX_RECORD_BYTES: usize = limits::MAX_RECORD_BYTES;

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
        let early_outcome = (outcome.ending != Ending::Goal).then_some(outcome);
        let table =
            Table { game, seats, seed: 0, number: 0, counts: false, rival_elo, early_outcome };
        table.check()?;
        Ok(Self { table, ended: None, record: None })
    }

    /// Sets when the game ended. A time before 1970 or after 9999 counts as unknown.
    #[must_use]
    pub fn with_end_time(self, time: SystemTime) -> Self {
        Self { ended: unix_seconds(time), ..self }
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

/// The seconds since 1970, unless the time is before that or after the year 9999.
pub(crate) fn unix_seconds(time: SystemTime) -> Option<u64> {
    let seconds = time.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs();
    (seconds <= MAX_SECONDS).then_some(seconds)
}
