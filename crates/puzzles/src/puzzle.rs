use std::fmt;
use std::hash::Hasher;
use std::str::FromStr;

use fnv::FnvHasher;
use quoridor_rules::{Move, Position};

use crate::Theme;

/// An id has this many hexadecimal digits.
const ID_DIGITS: usize = 6;

/// A position of two players in which exactly one move wins.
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
    /// the defence that lasts longest. After these moves, the solver wins by walking home.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    /// How hard the puzzle is, on the Elo scale of the bot `rival`.
    pub fn rating(&self) -> u32 {
        self.rating
    }

    /// What its solution is about.
    pub fn theme(&self) -> Theme {
        Theme::of(&self.position, &self.solution)
    }
}

impl PuzzleId {
    pub(crate) fn of(position: &Position) -> Self {
        let mut hasher = FnvHasher::default();
        hasher.write(position.to_string().as_bytes());
        Self((hasher.finish() % (1 << (4 * ID_DIGITS))) as u32)
    }

    /// The id as a number, for storing it.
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
