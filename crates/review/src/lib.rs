//! Tells where a game of Quoridor was lost, by asking any bot that gives scores.
//!
//! A [`Review`] does no thinking itself. It hands out one [`Job`] after another, each a single
//! search as plain data, to run in place, on a thread or in a browser's worker. From the replies it
//! works out the [winning chances](Review::chance) and its [`Finding`]s: each mistake and blunder
//! with the better move and its line, and the move where the game turned.
//!
//! ```
//! use quoridor_review::{Review, Verdict};
//! use quoridor_rules::Game;
//!
//! // The first player is a step from home, and turns aside.
//! let mut game = Game::new("/ / a8 i2 / 0 0 / 1".parse()?);
//! for mv in ["b8", "i1"] {
//!     game.play(mv.parse()?)?;
//! }
//!
//! let bots = quoridor_bots::registry();
//! let mut review = Review::new(&game, "hard")?;
//! while let Some(job) = review.job() {
//!     review.accept(&job.run(&bots)?);
//!     println!("{:.0}%", 100.0 * review.progress());
//! }
//!
//! let turn = review.turning_point().expect("one move lost the game");
//! assert_eq!((turn.ply(), turn.verdict()), (1, Verdict::Blunder));
//! assert_eq!(turn.better_move().to_string(), "a9");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Only games of two are reviewed. A score tells how the mover stands, and so with two how the
//! other does. With four it does not say how three share the rest, so [`Review::new`] refuses.
//!
//! The same game, bot and number of nodes give the same review on every platform. Chances, and
//! which moves are marked, may change between versions.

mod analysis;
mod error;
mod finding;
mod job;
mod json;
mod judge;
mod opinion;
mod review;

pub use error::ReviewError;
pub use finding::{Finding, Verdict};
pub use job::{Job, JobId, Reply};
pub use review::Review;

/// The longest game that is reviewed. It is public as [`Review::MAX_PLIES`].
const MAX_PLIES: usize = 1000;
