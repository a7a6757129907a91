use std::fmt;

use crate::Direction;

/// How far apart two squares of one file are in a bitboard, on boards of every size.
pub(crate) const STRIDE: u8 = 9;

/// A square, `a1` to `i9`. Smaller boards use the corner at `a1`.
///
/// ```
/// # use quoridor_pathfinding::{Direction, Square};
/// let square: Square = "e1".parse()?;
/// assert_eq!((square.file(), square.rank()), (4, 0));
/// assert_eq!(square.step(Direction::North), Square::new(4, 1));
/// assert_eq!(square.step(Direction::South), None);
/// # Ok::<(), quoridor_pathfinding::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u8);

impl Square {
    /// The number of squares on the largest board.
    pub const COUNT: usize = 81;

    /// The square on that file and rank, both counted from 0, if the largest board has it.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < STRIDE && rank < STRIDE { Some(Self(rank * STRIDE + file)) } else { None }
    }

    /// The file: 0 for a.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % STRIDE
    }

    /// The rank: 0 for rank 1.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / STRIDE
    }

    /// A number below [`Square::COUNT`] that no other square has, for use in tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The next square in that direction, if the largest board has it.
    #[inline]
    pub const fn step(self, direction: Direction) -> Option<Self> {
        let (file, rank) = (self.file(), self.rank());
        match direction {
            Direction::North => Self::new(file, rank + 1),
            Direction::East => Self::new(file + 1, rank),
            Direction::South => Self::new(file, rank.wrapping_sub(1)),
            Direction::West => Self::new(file.wrapping_sub(1), rank),
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::parse::pad(f, &[b'a' + self.file(), b'1' + self.rank()])
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
