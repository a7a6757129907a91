//! The Expert: the strongest Quoridor player that we know how to make.
//!
//! It searches with alpha-beta. On the standard board a small network, taught only by self-play,
//! scores positions and says which moves deserve a deep look; other boards use a handcrafted
//! evaluation for both. Races are solved exactly. All arithmetic is in integers, so on one thread
//! and under a limit by nodes or depth, a seed gives the same move on every platform.
//!
//! ```
//! use quoridor_bot_api::{Bot, Context, Limits, Proven, Random};
//! use quoridor_engine::Expert;
//! use quoridor_rules::Game;
//!
//! let mut expert = Expert::new().with_limits(Limits::new().with_nodes(100_000));
//! let game = Game::new("// b1 b3 / 2 2 / 1 / 3".parse()?);
//! let report = expert.choose(&mut Context::new(&game, &mut Random::new(0)))?;
//! assert_eq!(report.proven(), Some(Proven::Loss));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The [`Rival`] is the same engine at a chosen strength.
//!
//! Moves, scores and node counts may change between versions.

mod budget;
mod checkered;
mod evaluator;
mod expert;
mod four;
mod handcrafted;
mod memory;
mod mirror;
mod network;
mod parameters;
mod priors;
mod promise;
mod races;
mod repetition;
mod rival;
mod routes;
mod score;
mod search;
mod settings;
#[cfg(feature = "unstable-training")]
#[doc(hidden)]
pub mod training;
mod transposition;

pub use expert::Expert;
pub use rival::Rival;
