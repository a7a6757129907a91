//! Everything about playing Quoridor that is not a rule and not a screen.
//!
//! A [`Table`] is one game with its seats and clocks, and stands alone. A [`Viewpoint`] says who is
//! looking at it.
//!
//! A [`Session`] is one person's profile. It starts games, keeps past games, statistics, ratings and
//! analyses, and saves after every change. It has no files, threads, clocks or entropy of its own:
//! the frontend gives it a [`Store`](quoridor_persistence::Store) and seeds, and runs the bots'
//! [`Job`]s where it likes.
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

mod analysis;
mod date;
mod digest;
mod error;
mod facts;
mod game;
mod job;
mod limits;
mod new_game;
mod online;
mod past_game;
mod session;
mod sitting;
mod storage;

pub use analysis::Analysis;
pub use error::SessionError;
pub use facts::{Rating, Tally, TrainingLog};
pub use game::{Colour, Ending, Outcome, Played, Seat, Table, Viewpoint};
pub use job::{Job, JobError, JobId, Reply};
pub use new_game::NewGame;
pub use online::{OnlineGames, Ticket};
pub use past_game::PastGame;
pub use session::{Backup, Import, Listing, Owner, RestoreError, Restored, Session};
