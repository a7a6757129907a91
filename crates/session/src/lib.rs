//! Everything about playing Quoridor that is not a rule and not a screen.
//!
//! A [`Session`] seats people and bots, decides who opens, keeps past games, statistics and ratings,
//! and saves after every change. It has no files, threads, clocks or entropy of its own: the
//! frontend gives it a [`Store`](quoridor_persistence::Store) and seeds, and runs the bots' [`Job`]s
//! where it likes.
//!
//! ```
//! use quoridor_persistence::MemoryStore;
//! use quoridor_session::{NewGame, Session};
//!
//! let store = MemoryStore::new();
//! let open = || Session::open(store.clone(), quoridor_bots::registry(), quoridor_bots::LEVELS);
//!
//! let mut session = open()?;
//! session.start(&NewGame::against("easy"), 7)?;
//! while let Some(job) = session.job() {
//!     let reply = job.run(session.registry())?;
//!     session.accept(&reply)?;
//! }
//! session.play("e2".parse()?)?;
//!
//! // Another day:
//! let session = open()?;
//! assert_eq!(session.resumable()?.game().moves().last(), Some(&"e2".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The wording of errors and descriptions may change between versions.

mod colour;
mod error;
mod job;
mod levels;
mod limits;
mod new_game;
mod outcome;
mod past_game;
mod rating;
mod save;
mod seat;
mod session;
mod state;
mod table;
mod tally;
mod volumes;

pub use colour::Colour;
pub use error::SessionError;
pub use job::{Job, JobError, JobId, Reply};
pub use new_game::NewGame;
pub use outcome::{Ending, Outcome};
pub use past_game::PastGame;
pub use rating::Rating;
pub use seat::Seat;
pub use session::{Import, PastGames, Session};
pub use table::{Played, Table};
pub use tally::Tally;
