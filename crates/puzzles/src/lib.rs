//! Quoridor puzzles: positions in which exactly one move wins, and it is not the plain step home.
//!
//! The crate holds [over a thousand](all). An [`Attempt`] follows a person through one of them.
//!
//! ```
//! use quoridor_puzzles::{Attempt, Progress};
//!
//! let puzzle = quoridor_puzzles::near(900, 7, |_| false);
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

pub use attempt::{Attempt, Progress};
pub use collection::{all, find, near};
pub use puzzle::{Puzzle, PuzzleId, PuzzleIdError};
pub use theme::Theme;
