use std::fmt;

use crate::square::{STRIDE, Square};

/// The way a wall lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Orientation {
    /// Between two ranks.
    Horizontal,
    /// Between two files.
    Vertical,
}

impl Orientation {
    /// Both orientations.
    pub const ALL: [Self; 2] = [Self::Horizontal, Self::Vertical];

    /// The other orientation.
    #[inline]
    #[must_use]
    pub const fn rotated(self) -> Self {
        match self {
            Self::Horizontal => Self::Vertical,
            Self::Vertical => Self::Horizontal,
        }
    }
}

/// A wall, two squares long, named by the square nearest `a1` of the four around its centre.
///
/// ```
/// # use quoridor_pathfinding::{Orientation, Wall};
/// // Between ranks 3 and 4, on files e and f.
/// let wall: Wall = "e3h".parse()?;
/// assert_eq!(Wall::new(4, 2, Orientation::Horizontal), Some(wall));
/// assert_eq!(wall.rotated().to_string(), "e3v");
/// # Ok::<(), quoridor_pathfinding::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wall(pub(crate) u8);

impl Wall {
    /// The number of places for a wall on the largest board.
    pub const COUNT: usize = 128;

    /// The wall named by that file and rank, both counted from 0, if the largest board has it.
    #[inline]
    pub const fn new(file: u8, rank: u8, orientation: Orientation) -> Option<Self> {
        if file < 8 && rank < 8 {
            Some(Self(orientation as u8 * 64 + rank * 8 + file))
        } else {
            None
        }
    }

    /// The file in the wall's name: 0 for a.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// The rank in the wall's name: 0 for rank 1.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / 8 % 8
    }

    /// The square in the wall's name.
    #[inline]
    pub const fn square(self) -> Square {
        Square(self.rank() * STRIDE + self.file())
    }

    /// The way the wall lies.
    #[inline]
    pub const fn orientation(self) -> Orientation {
        if self.0 < 64 { Orientation::Horizontal } else { Orientation::Vertical }
    }

    /// The wall with the same centre that lies the other way.
    #[inline]
    #[must_use]
    pub const fn rotated(self) -> Self {
        Self(self.0 ^ 64)
    }

    /// A number below [`Wall::COUNT`] that no other wall has, for use in tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// The crossing under the wall's middle.
    #[inline]
    pub(crate) const fn centre(self) -> u64 {
        1 << (self.0 % 64)
    }
}

impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = b"hv"[self.orientation() as usize];
        crate::parse::pad(f, &[b'a' + self.file(), b'1' + self.rank(), letter])
    }
}

impl fmt::Debug for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
