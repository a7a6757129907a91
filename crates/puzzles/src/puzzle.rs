use std::fmt;
use std::hash::Hasher;
use std::str::FromStr;

use fnv::FnvHasher;
use quoridor_rules::{Move, Position};

use crate::Theme;

/// An id has this many hexadecimal digits.
const ID_DIGITS: usize = 6;

/// A position of two players in which one move is far better than any other.
///
/// ```
/// let puzzle = &quoridor_puzzles::all()[0];
/// println!("{} ({}): {}", puzzle.position(), puzzle.rating(), puzzle.theme().lesson());
/// assert!(puzzle.position().check(puzzle.solution()[0]).is_ok());
///
/// let id = puzzle.id().to_string();
/// assert_eq!(quoridor_puzzles::find(id.parse()?), Some(puzzle));
/// # Ok::<(), quoridor_puzzles::PuzzleIdError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) id: PuzzleId,
    pub(crate) position: Position,
    pub(crate) solution: Vec<Move>,
    pub(crate) rating: u32,
    pub(crate) is_proved: bool,
    pub(crate) theme: Theme,
}

/// The name of a puzzle, written as six hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PuzzleId(u32);

/// The text is not a [`PuzzleId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a puzzle's id has six characters, from 0 to 9 and a to f")]
#[non_exhaustive]
pub struct PuzzleIdError;

impl Puzzle {
    /// The id by which [`find`](crate::find) gives this puzzle, in every version.
    pub fn id(&self) -> PuzzleId {
        self.id
    }

    /// The position to solve. The player to move is the *solver*.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves of both sides, beginning and ending with one of the solver's. The other side plays
    /// its best defence.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    /// Whether it is proved that the first move wins and every other loses. Otherwise deep searches
    /// agree that each of the solver's moves keeps a lead which any other gives away.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }

    /// How hard the puzzle is for a person, as a formula estimates it.
    pub fn rating(&self) -> u32 {
        self.rating
    }

    /// What its solution is about.
    pub fn theme(&self) -> Theme {
        self.theme
    }
}

impl PuzzleId {
    pub(crate) fn of(position: &Position) -> Self {
        let mut hasher = FnvHasher::default();
        hasher.write(position.to_string().as_bytes());
        Self((hasher.finish() % (1 << (4 * ID_DIGITS))) as u32)
    }

    /// The id of that [number](Self::number), if it can be one.
    pub const fn from_number(number: u32) -> Option<Self> {
        if number >> (4 * ID_DIGITS) == 0 { Some(Self(number)) } else { None }
    }

    /// The id as a number, for storing it. It is below 2²⁴.
    pub const fn number(self) -> u32 {
        self.0
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0ID_DIGITS$x}", self.0)
    }
}

impl FromStr for PuzzleId {
    type Err = PuzzleIdError;

    fn from_str(text: &str) -> Result<Self, PuzzleIdError> {
        if text.len() != ID_DIGITS || text.starts_with('+') {
            return Err(PuzzleIdError);
        }
        u32::from_str_radix(text, 16).map(Self).map_err(|_| PuzzleIdError)
    }
}
