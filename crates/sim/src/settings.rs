//! All that decides which games a run plays.

use quoridor_rules::{Setup, SetupError, Size};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Sprt;

const MAX_OPENING_PLIES: usize = 100;

/// All that decides which games a run plays, as a [`Simulation`](crate::Simulation) was told.
/// Runs with equal settings are the same run, whatever their threads and shards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The bots' names, with their options.
    pub bots: Vec<String>,
    /// The squares along a side of the board.
    pub size: u8,
    /// The players in a game.
    pub players: u8,
    /// The walls that each player starts with.
    pub walls: u8,
    /// The player who opens, from 1.
    pub first: u8,
    /// The games to play, rounded up to whole rounds. A sequential test may stop sooner.
    pub games: u64,
    /// The source of every draw.
    pub seed: u64,
    /// The length of a drawn opening; zero with a book.
    pub opening_plies: usize,
    /// The book of openings.
    pub book: Option<BookId>,
    /// The time for a move, in milliseconds.
    pub ms: Option<u64>,
    /// The test that ends the run when it decides.
    pub sprt: Option<Sprt>,
}

/// Tells books apart. Two with the same openings are equal, wherever they are kept.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BookId {
    /// The path that it was read from.
    pub name: String,
    /// Sixteen hexadecimal digits that depend on every opening, in order.
    pub digest: String,
}

impl PartialEq for BookId {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Settings {
    /// Checks the numbers that say how each game is played. A file may give any.
    pub(crate) fn check(&self) -> Result<(), String> {
        Size::new(self.size).map_err(|why| why.to_string())?;
        if self.walls > Setup::MAX_WALLS {
            Err(SetupError::TooManyWalls.to_string())
        } else if !(1..=self.players).contains(&self.first) {
            Err(format!("there is no player {} to open", self.first))
        } else if self.opening_plies > MAX_OPENING_PLIES {
            Err(format!("a drawn opening has at most {MAX_OPENING_PLIES} plies"))
        } else if self.ms == Some(0) {
            Err("a move needs at least 1 ms".into())
        } else {
            Ok(())
        }
    }

    /// How these settings differ from `wanted`, in words, if they do.
    pub(crate) fn differences(&self, wanted: &Self) -> Option<String> {
        let fields = |settings| match serde_json::to_value(settings) {
            Ok(Value::Object(fields)) => fields,
            _ => unreachable!("settings serialize as an object"),
        };
        let (actual_fields, wanted_fields) = (fields(self), fields(wanted));
        let differences: Vec<_> = actual_fields
            .iter()
            .filter(|&(name, value)| *value != wanted_fields[name])
            .filter(|&(name, _)| name != "book" || self.book != wanted.book)
            .map(|(name, value)| format!("{name} {value}, not {}", wanted_fields[name]))
            .collect();
        (self != wanted).then(|| differences.join("; "))
    }
}
