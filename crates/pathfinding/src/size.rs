use std::fmt;
use std::str::FromStr;

/// The number of squares along one side of a board: 3, 5, 7 or 9.
///
/// ```
/// # use quoridor_pathfinding::Size;
/// assert_eq!(Size::new(9), Ok(Size::STANDARD));
/// assert!(Size::new(4).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

/// A board size that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board has 3, 5, 7 or 9 squares a side")]
#[non_exhaustive]
pub struct SizeError;

impl Size {
    /// Nine by nine.
    pub const STANDARD: Self = Self(9);

    /// Every size, from the smallest.
    pub const ALL: &[Self] = &[Self(3), Self(5), Self(7), Self(9)];

    /// The size with that many squares a side.
    ///
    /// # Errors
    /// Unless `squares` is 3, 5, 7 or 9.
    pub const fn new(squares: u8) -> Result<Self, SizeError> {
        match squares {
            3 | 5 | 7 | 9 => Ok(Self(squares)),
            _ => Err(SizeError),
        }
    }

    /// The number of squares a side.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The place in [`Size::ALL`]. The mask spares a table its bounds check.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        (self.0 as usize / 2 - 1) & 3
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        match text.as_bytes() {
            [digit] => Self::new(digit.wrapping_sub(b'0')),
            _ => Err(SizeError),
        }
    }
}
