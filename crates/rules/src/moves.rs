use std::fmt;
use std::str::FromStr;

use crate::{ParseError, Square, Wall};

/// One turn, written `e2`, `e3h` or `pass`. Parsing is strict, and says nothing about legality.
///
/// ```
/// # use quoridor_rules::Move;
/// assert_eq!("e3h".parse(), Ok(Move::Wall("e3h".parse()?)));
/// assert!("E3H".parse::<Move>().is_err());
/// # Ok::<(), quoridor_rules::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// The mover's pawn steps or jumps to that square.
    Pawn(Square),
    /// The mover places that wall.
    Wall(Wall),
    /// The mover has no other move.
    Pass,
}

impl From<Square> for Move {
    #[inline]
    fn from(square: Square) -> Self {
        Self::Pawn(square)
    }
}

impl From<Wall> for Move {
    #[inline]
    fn from(wall: Wall) -> Self {
        Self::Wall(wall)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pawn(square) => square.fmt(f),
            Self::Wall(wall) => wall.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text {
            "pass" => Ok(Self::Pass),
            _ if text.len() == 2 => text.parse().map(Self::Pawn),
            _ => text.parse().map(Self::Wall),
        }
    }
}
