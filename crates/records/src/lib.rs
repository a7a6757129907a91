//! Records of Quoridor games: written one way, and read the ways that people write them.
//!
//! A [`Reader`] streams [`Record`]s from free text, a table or JSON. A bad game gives its line,
//! its ply and the reason, and does not hide the games after it.
//!
//! ```
//! use quoridor_records::{ReadOptions, Reader, opening_name};
//!
//! let text = "Club night\n1. E8 E2\n2. Vd2 X\n\n1. e2 e8 2. e33";
//! let mut games = Reader::new(text.as_bytes(), ReadOptions::new());
//!
//! let record = games.next().unwrap()?;
//! assert_eq!(opening_name(record.game()), Some("Sidewall"));
//! assert!(record.to_string().ends_with("1. e8 e2 2. d2v 1-0\n"));
//!
//! let error = games.next().unwrap().unwrap_err();
//! assert_eq!((error.line(), error.ply()), (5, Some(3)));
//! # Ok::<(), quoridor_records::ReadError>(())
//! ```
//!
//! A record's side lines, comments and annotation signs are a [`GameTree`].
//!
//! Beside records there are opening books ([`read_openings`]), moves as a person types them
//! ([`read_move`], [`read_moves`]) and games in a URL ([`Link`]).
//!
//! The wording of errors and notes may change between versions, and more openings may get a name.

mod link;
mod movetext;
mod note;
mod opening;
mod outcome;
mod printable;
mod read;
mod record;
mod serde_text;
mod sign;
mod spelling;
mod tree;

pub use link::{Link, LinkError, from_link};
pub use note::Note;
pub use opening::{named_openings, opening_name};
pub use read::{ReadError, ReadOptions, Reader, read_moves, read_openings};
pub use record::Record;
pub use spelling::{MoveError, Notation, NotationError, read_move};
pub use tree::{GameTree, MAX_NESTING, NodeId, TreeError};

/// The most plies in a game that is read from a record or a link.
pub const MAX_PLIES: usize = 100_000;
