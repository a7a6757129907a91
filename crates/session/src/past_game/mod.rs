//! Finished games, and what makes two of them the same.

mod collection;
mod merge;
mod tags;

use std::time::SystemTime;

use chrono::{DateTime, SecondsFormat, Utc};
use quoridor_records::{ReadOptions, Reader, Record};
use quoridor_rules::Player;
use serde::{Deserialize, Serialize};

pub(crate) use self::collection::{Addition, Collection};
use crate::date::{MAX_SECONDS, since_1970, system_time};
use crate::digest::{digest, digest_of_moves};
use crate::game::is_derived_tag;
use crate::limits::MAX_RECORD_BYTES;
use crate::{SessionError, Table, Viewpoint};

const ENDED: &str = "Ended";

/// A finished game that a [`Session`](crate::Session) keeps, with any notes on it.
///
/// ```
/// # use quoridor_rules::Player;
/// # use quoridor_session::{NewGame, Session};
/// # let mut session = Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// session.start(&NewGame::against("easy"), 7)?;
/// session.resign(Player::One)?;
/// let game = &session.past_games().items[0];
/// assert_eq!(game.table().is_won_by_person(), Some(false));
/// assert_eq!(game.to_record().tag("Winner"), Some("Orange (easy)"));
/// # Ok::<(), quoridor_session::SessionError>(())
/// ```
// The order and the types of the fields are part of the stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastGame {
    /// Tells the game from the others of this profile, however its notes change. It follows from the
    /// game as it first came, so a game that is added again while its volume is out of reach is read
    /// once.
    pub(crate) key: u64,
    /// The game, which always has an outcome.
    pub(crate) table: Box<Table>,
    /// When the game ended, in seconds since 1970.
    pub(crate) ended: Option<u64>,
    /// The game's record, if that says more than the fields above.
    pub(crate) record: Option<String>,
    pub(crate) review: Option<Vec<u8>>,
}

impl PastGame {
    /// The tag that holds the link of a game that was played on a server.
    pub const LINK_TAG: &str = "Link";

    /// Notes in a record its link on a server and, in seconds since 1970, when it ended there.
    pub fn mark_as_online(record: Record, link: &str, ended: Option<u64>) -> Record {
        with_end(record.with_tag(Self::LINK_TAG, link), ended)
    }

    /// The game at a table that has an outcome.
    pub(crate) fn new(table: Table, ended: Option<u64>) -> Self {
        let mut game = Self { key: 0, table: Box::new(table), ended, record: None, review: None };
        game.key = digest(format_args!("{} {}", game.digest(), game.table.id.unwrap_or(0)));
        game
    }

    /// The game of a record, with all that the record says.
    pub(crate) fn from_record(record: &Record) -> Result<Self, SessionError> {
        let wrong = |why: &str| SessionError::WrongRecord(why.to_owned());
        let table = Table::from_record(record)?;
        table
            .outcome()
            .ok_or_else(|| wrong("it has no result, and only finished games are kept"))?;
        let ended = record.tag(ENDED).map(DateTime::parse_from_rfc3339).transpose();
        let ended =
            ended.map_err(|_| wrong("its tag Ended is not a time such as 2030-01-31T18:00:00Z"))?;
        let ended = ended.and_then(|time| since_1970(time.into()));
        Self::new(table, ended.map(|time| time.as_secs())).with_record(record)
    }

    /// The game with the tags, side lines and comments of that record, in place of its own.
    ///
    /// # Errors
    /// If the record is of another game, or has more than 100,000 bytes.
    pub fn with_record(mut self, record: &Record) -> Result<Self, SessionError> {
        if record.game() != self.table.game() {
            return Err(SessionError::WrongRecord("the record is of another game".to_owned()));
        }
        let plain = self.plain_record();
        let says_no_more = record.tags().all(|(name, value)| plain.tag(name) == Some(value))
            && plain.tags().all(|(name, _)| record.tag(name).is_some() || is_derived_tag(name))
            && record.movetext() == plain.movetext();
        self.record = (!says_no_more).then(|| record.to_string());
        if let Some(text) = &mut self.record {
            text.shrink_to_fit();
            if text.len() > MAX_RECORD_BYTES {
                return Err(SessionError::RecordTooLong(MAX_RECORD_BYTES));
            }
        }
        Ok(self)
    }

    /// The game with that review, in a form that only its reviewer needs to know.
    #[must_use]
    pub fn with_review(self, review: Vec<u8>) -> Self {
        Self { review: Some(review), ..self }
    }

    /// The game, with its seats and its outcome.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// From which side the game was seen.
    pub fn viewpoint(&self) -> Viewpoint {
        match self.table.person_against_bot() {
            Some(_) => Viewpoint::local(&self.table),
            // Only its record knows that of a game between people.
            None => Viewpoint::of_record(&self.to_record()),
        }
    }

    /// The person at this device, if their one opponent was a bot or a friend elsewhere.
    pub fn person(&self) -> Option<Player> {
        self.table.person_against_bot().or_else(|| {
            self.record.as_ref().filter(|_| self.table.seats().len() == 2)?;
            let record = self.to_record();
            record.tag(Self::LINK_TAG)?;
            Some(if Viewpoint::of_record(&record).is_turned() { Player::Two } else { Player::One })
        })
    }

    /// When it ended, to the second, if the session had [a clock](crate::Session::with_clock).
    pub fn end_time(&self) -> Option<SystemTime> {
        system_time(self.ended?)
    }

    /// That time in UTC and the format of RFC 3339, such as `2030-01-31T18:00:00Z`.
    pub fn timestamp(&self) -> Option<String> {
        timestamp(self.ended?)
    }

    /// What [`with_review`](Self::with_review) was given.
    pub fn review(&self) -> Option<&[u8]> {
        self.review.as_deref()
    }

    /// The game as a record, with all that [`Session::import`](crate::Session::import) needs to make
    /// the same game of it.
    pub fn to_record(&self) -> Record {
        let kept = self.record.as_deref().and_then(read_record);
        kept.filter(|it| it.game() == self.table.game()).unwrap_or_else(|| self.plain_record())
    }

    /// A digest of the moves, the winner and the date, which every export of the game has.
    pub(crate) fn digest(&self) -> u64 {
        digest(format_args!("{} {}", self.digest_of_play(), self.ended.unwrap_or(0)))
    }

    /// Whether it could have been made by this program.
    pub(crate) fn is_sound(&self) -> bool {
        self.table.outcome().is_some() && self.ended <= Some(MAX_SECONDS)
    }

    /// A digest of the moves and the winner.
    fn digest_of_play(&self) -> u64 {
        let winner = self.table.outcome().map_or(0, |outcome| outcome.winner.number());
        digest(format_args!("{} {winner}", digest_of_moves(self.table.game())))
    }

    fn plain_record(&self) -> Record {
        with_end(self.table.to_record(), self.ended)
    }
}

fn timestamp(seconds: u64) -> Option<String> {
    Some(DateTime::<Utc>::from(system_time(seconds)?).to_rfc3339_opts(SecondsFormat::Secs, true))
}

fn with_end(record: Record, ended: Option<u64>) -> Record {
    match ended.and_then(timestamp) {
        Some(time) => record.with_tag(ENDED, &time),
        None => record,
    }
}

/// The first game of a text, if it can be read.
pub(crate) fn read_record(text: &str) -> Option<Record> {
    Reader::new(text.as_bytes(), ReadOptions::new()).next()?.ok()
}
