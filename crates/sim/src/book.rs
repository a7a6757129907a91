//! Books of openings.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use quoridor_records::{ReadOptions, read_openings};
use quoridor_rules::{Game, Position, Setup};
use serde::{Deserialize, Serialize};

use crate::digest::Digest;
use crate::played::Moves;
use crate::{Error, MAX_PLIES};

/// Openings for a run, at least one. It displays as the text of its file.
///
/// A file has one opening a line, as moves (`e2 e8 e3h`) or as a position. It is read as
/// forgivingly as a game record, so it may also be a table or JSON. It has at most 100,000 openings
/// and 8 MiB.
///
/// ```
/// use quoridor_rules::Setup;
/// use quoridor_sim::Book;
///
/// let book = Book::parse("my book", "e2 e8 e3h\ne2 e8 e3 e7\n", Setup::STANDARD)?;
/// assert_eq!(book.openings().len(), 2);
/// # Ok::<(), quoridor_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    name: String,
    pub(crate) setup: Setup,
    openings: Vec<Game>,
}

/// Tells books apart. Two with the same openings are equal, wherever they are kept.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BookId {
    /// The path that it was read from.
    pub name: String,
    /// Sixteen hexadecimal digits that depend on every opening, in order.
    pub digest: String,
    /// Settings that were read from a file have no openings to play.
    #[serde(skip)]
    pub(crate) book: Option<Arc<Book>>,
}

impl PartialEq for BookId {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Book {
    pub(crate) fn new(name: String, setup: Setup, openings: Vec<Game>) -> Self {
        Self { name, setup, openings }
    }

    /// Reads a file of openings for that board.
    ///
    /// # Errors
    /// If the file cannot be read or has no opening, or a line is not a legal opening.
    pub fn read(path: impl AsRef<Path>, setup: Setup) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_source(path, File::open(path).map_err(Error::io("read", path))?, setup)
    }

    /// Reads the text of a book. Errors and reports call it `name`.
    ///
    /// # Errors
    /// If there is no opening, or a line is not a legal opening.
    pub fn parse(name: &str, text: &str, setup: Setup) -> Result<Self, Error> {
        Self::from_source(name.as_ref(), text.as_bytes(), setup)
    }

    fn from_source(path: &Path, source: impl Read, setup: Setup) -> Result<Self, Error> {
        let mut book = Self::new(path.to_string_lossy().into(), setup, Vec::new());
        for record in read_openings(source, ReadOptions::new().with_setup(setup)) {
            let record = record.map_err(|why| Error::data(path, why))?;
            if let Some(fault) = book.fault(record.game()) {
                let line = record.line().unwrap_or_default();
                return Err(Error::data(path, format!("line {line}: the opening {fault}")));
            }
            book.openings.push(record.into_game());
        }
        Ok(book)
    }

    /// Why a legal opening cannot start a game of the run.
    fn fault(&self, opening: &Game) -> Option<String> {
        let position = opening.position();
        let size = position.size();
        let players = position.player_count();
        if size != self.setup.size() || players != self.setup.player_count() {
            Some(format!("has {players} players on {size}×{size}, unlike the run"))
        } else if position.winner().is_some() {
            Some("ends the game".into())
        } else if opening.moves().len() >= MAX_PLIES {
            Some(format!("leaves none of a game's {MAX_PLIES} plies"))
        } else {
            None
        }
    }

    /// The moves, if they begin at the usual start; else the position after them.
    fn line(&self, opening: &Game) -> String {
        if opening.moves().is_empty() || *opening.start() != Position::start(self.setup) {
            opening.position().to_string()
        } else {
            Moves(opening.moves()).to_string()
        }
    }

    /// The openings, in the order of the file.
    pub fn openings(&self) -> &[Game] {
        &self.openings
    }

    pub(crate) fn into_id(self) -> BookId {
        let mut digest = Digest::default();
        for opening in &self.openings {
            digest.add_number(Digest::of_game(opening));
        }
        BookId { name: self.name.clone(), digest: digest.to_string(), book: Some(self.into()) }
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.openings.iter().try_for_each(|opening| writeln!(f, "{}", self.line(opening)))
    }
}
