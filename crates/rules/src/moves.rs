use std::fmt;
use std::str::FromStr;

use crate::{Orientation, ParseError, Square, Wall};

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

impl Move {
    /// The number of moves that have a name: every wall, every square, and the pass.
    pub const COUNT: usize = Wall::COUNT + Square::COUNT + 1;

    /// A number below [`Move::COUNT`] that no other move has, for use in tables. It is the same on
    /// boards of every size.
    ///
    /// ```
    /// # use quoridor_rules::Move;
    /// let mv: Move = "e2".parse()?;
    /// assert_eq!(Move::from_index(mv.index()), Some(mv));
    /// # Ok::<(), quoridor_rules::ParseError>(())
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Self::Wall(wall) => wall.index(),
            Self::Pawn(square) => Wall::COUNT + square.index(),
            Self::Pass => Self::COUNT - 1,
        }
    }

    /// The move with that [index](Self::index), if there is one.
    #[inline]
    pub fn from_index(index: usize) -> Option<Self> {
        BY_INDEX.get(index).copied()
    }
}

static BY_INDEX: [Move; Move::COUNT] = {
    let mut moves = [Move::Pass; Move::COUNT];
    let mut place = 0;
    while place < 2 * 81 {
        let (file, rank) = (place % 9, place / 9 % 9);
        if let Some(square) = Square::new(file, rank) {
            moves[Move::Pawn(square).index()] = Move::Pawn(square);
        }
        if let Some(wall) = Wall::new(file, rank, Orientation::ALL[place as usize / 81]) {
            moves[Move::Wall(wall).index()] = Move::Wall(wall);
        }
        place += 1;
    }
    moves
};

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
