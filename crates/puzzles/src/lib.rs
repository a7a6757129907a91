//! Quoridor puzzles: positions in which one move is far better than any other, and it is not the plain
//! step home.
//!
//! The crate holds [over two thousand](all). A [`Training`] picks the next one for a person, and an
//! [`Attempt`] follows them through it.
//!
//! ```
//! use quoridor_puzzles::{Attempt, Progress, Training};
//!
//! let puzzle = Training { rating: 900, ..Training::default() }.next(7);
//! let mut attempt = Attempt::new(puzzle);
//! for &mv in puzzle.solution().iter().step_by(2) {
//!     attempt.play(mv)?;
//! }
//! assert_eq!(attempt.progress(), &Progress::Solved);
//! # Ok::<(), quoridor_rules::IllegalMove>(())
//! ```
//!
//! A puzzle keeps its id and its position in later versions. Its rating, its theme and the moves
//! of its solution after the first may change.

mod attempt;
mod collection;
#[doc(hidden)]
pub mod mining;
mod puzzle;
mod tactics;
mod theme;
mod training;

pub use attempt::{Attempt, Progress};
pub use collection::{all, find};
pub use puzzle::{Puzzle, PuzzleId, PuzzleIdError};
pub use theme::Theme;
pub use training::Training;
