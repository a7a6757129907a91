//! Books of openings.

mod generate;
mod line;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use quoridor_rules::{Game, Position, Setup};

use crate::digest::Digest;
use crate::played::Moves;
use crate::{BookId, Error, MAX_PLIES};

const MAX_MEGABYTES: u64 = 64;

/// Openings for a run, at least one. It displays as the text of its file.
///
/// A file has one opening a line: moves from the start (`e2 e8 e3h`, also numbered, in capitals or
/// with commas) or a position. Blank lines and what follows a `#` are skipped.
#[derive(Clone, Debug)]
pub struct Book {
    name: String,
    setup: Setup,
    openings: Vec<Game>,
}

impl Book {
    /// Reads a file of up to 64 MB, in UTF-8 or UTF-16, whose openings are for that board.
    ///
    /// # Errors
    /// If the file cannot be read or has no opening, or a line is not a legal opening.
    pub fn read(path: impl AsRef<Path>, setup: Setup) -> Result<Self, Error> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let limit = MAX_MEGABYTES << 20;
        File::open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(Error::io("read", path))?;
        if bytes.len() as u64 > limit {
            return Err(Error::data(path, format!("a book has at most {MAX_MEGABYTES} MB")));
        }
        Self::parse(&path.to_string_lossy(), &decode(&bytes), setup)
    }

    /// Reads the text of a book. Errors and reports call it `name`.
    ///
    /// # Errors
    /// If there is no opening, or a line is not a legal opening.
    pub fn parse(name: &str, text: &str, setup: Setup) -> Result<Self, Error> {
        let (path, start) = (Path::new(name), Position::start(setup));
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|it| it.split('\r'));
        let mut openings = Vec::new();
        for (number, text) in (1..).zip(lines) {
            let bad_line = |reason| Error::at_line(path, number, reason);
            if let Some(opening) = line::read(text, &start).map_err(bad_line)? {
                check(&opening, setup).map_err(bad_line)?;
                openings.push(opening);
            }
        }
        if openings.is_empty() {
            return Err(Error::data(path, "the book has no openings"));
        }
        Ok(Self { name: name.into(), setup, openings })
    }

    /// The openings, in the order of the file.
    pub fn openings(&self) -> &[Game] {
        &self.openings
    }

    pub(crate) fn setup(&self) -> Setup {
        self.setup
    }

    pub(crate) fn id(&self) -> BookId {
        let mut digest = Digest::default();
        for opening in &self.openings {
            digest.add_number(Digest::of_game(opening));
        }
        BookId { name: self.name.clone(), digest: digest.to_string() }
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.openings.iter().try_for_each(|opening| match opening.moves() {
            [] => writeln!(f, "{}", opening.start()),
            moves => writeln!(f, "{}", Moves(moves)),
        })
    }
}

fn check(opening: &Game, setup: Setup) -> Result<(), String> {
    let position = opening.position();
    let (size, players) = (position.size(), position.player_count());
    if (size, players) != (setup.size(), setup.player_count()) {
        Err(format!("this position has {players} players on {size}×{size}, unlike the run"))
    } else if position.winner().is_some() {
        Err("the game is already over".into())
    } else if opening.moves().len() >= MAX_PLIES {
        Err(format!("an opening has fewer than {MAX_PLIES} plies"))
    } else {
        Ok(())
    }
}

/// UTF-16 by its byte-order mark, else UTF-8, else Latin-1.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    match (bytes, str::from_utf8(bytes)) {
        ([0xff, 0xfe, ..], _) => utf16(u16::from_le_bytes),
        ([0xfe, 0xff, ..], _) => utf16(u16::from_be_bytes),
        (_, Ok(text)) => text.into(),
        (_, Err(_)) => bytes.iter().copied().map(char::from).collect(),
    }
}
