//! The names of squares and walls.

use std::fmt;
use std::str::FromStr;

use crate::{Orientation, Square, Wall};

/// Why a text names no square or wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// It is not a lower-case letter and a digit, with `h` or `v` for a wall.
    #[error("a square is written like e2, and a wall like e3h or e3v")]
    Shape,
    /// No board has that square.
    #[error("squares run from a1 to i9")]
    NoSuchSquare,
    /// No board has room for that wall.
    #[error("walls run from a1 to h8, named by the lower left of the four squares around them")]
    NoSuchWall,
}

fn coordinates(file: u8, rank: u8) -> Result<(u8, u8), ParseError> {
    if file.is_ascii_lowercase() && rank.is_ascii_digit() {
        Ok((file - b'a', rank.wrapping_sub(b'1')))
    } else {
        Err(ParseError::Shape)
    }
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let &[file, rank] = text.as_bytes() else { return Err(ParseError::Shape) };
        let (file, rank) = coordinates(file, rank)?;
        Self::new(file, rank).ok_or(ParseError::NoSuchSquare)
    }
}

impl FromStr for Wall {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (file, rank, orientation) = match *text.as_bytes() {
            [file, rank, b'h'] => (file, rank, Orientation::Horizontal),
            [file, rank, b'v'] => (file, rank, Orientation::Vertical),
            _ => return Err(ParseError::Shape),
        };
        let (file, rank) = coordinates(file, rank)?;
        Self::new(file, rank, orientation).ok_or(ParseError::NoSuchWall)
    }
}

/// Writes an ASCII name, obeying the formatter's width.
pub(crate) fn pad(f: &mut fmt::Formatter<'_>, name: &[u8]) -> fmt::Result {
    f.pad(str::from_utf8(name).map_err(|_| fmt::Error)?)
}
