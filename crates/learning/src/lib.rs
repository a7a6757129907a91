//! Quoridor as a learning program takes it: positions as arrays, and moves as numbers.
//!
//! An [`Encoding`] turns a position into an *observation* and a *mask* of the legal *actions*, all
//! as the mover sees the board. A [`Batch`] steps many games at once, and a [`Search`] looks ahead in
//! them with a network.
//!
//! ```
//! use quoridor_learning::Batch;
//! use quoridor_rules::Setup;
//!
//! let mut batch = Batch::new(Setup::STANDARD, 100)?;
//! assert_eq!(batch.observations().len(), 100 * 6 * 9 * 9);
//! assert_eq!(batch.masks().len(), 100 * 141);
//!
//! // Action 0 is a step forward, for either player.
//! batch.step(&[0; 100])?;
//! batch.step(&[0; 100])?;
//! assert_eq!(batch.positions()[0].to_string(), " /  / e2 e8 / 10 10 / 1");
//! # Ok::<(), quoridor_learning::Error>(())
//! ```
//!
//! Trained models depend on the numbers of actions and on the planes of observations, so no later
//! version changes them.

mod actions;
mod batch;
mod encoding;
mod episodes;
mod error;
mod observation;
mod search;
mod targets;
mod threads;
mod viewpoint;

pub use batch::{Batch, Ending};
pub use encoding::Encoding;
pub use episodes::Episodes;
pub use error::Error;
pub use search::{Leaves, Method, Search, SearchSettings};
pub use targets::Targets;
pub use threads::thread_count;
