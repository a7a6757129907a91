//! What a Quoridor bot is, and how to make one from its name.
//!
//! Implement [`Bot`] and put it in a [`Registry`]; sessions, simulations and engine protocols can
//! then all use it.
//!
//! ```
//! use quoridor_bot_api::{Bot, BotError, Context, Random, Registry, Report};
//! use quoridor_rules::Game;
//!
//! struct Wanderer;
//!
//! impl Bot for Wanderer {
//!     fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
//!         let moves = context.position().legal_moves();
//!         context.random().pick(moves).map(Report::new).ok_or(BotError::GameOver)
//!     }
//! }
//!
//! let mut registry = Registry::new();
//! registry.register("wanderer", |_| Ok(Box::new(Wanderer)));
//!
//! let (game, mut random) = (Game::default(), Random::new(7));
//! let report = registry.create("wanderer")?.choose(&mut Context::new(&game, &mut random))?;
//! assert!(game.position().legal_moves().contains(report.best_move()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A bot's choice for a seed, its scores and its node counts may change between versions. So may
//! the serialised form of [`Limits`] and [`Report`], which is for the parts of one program.

mod analysis;
mod bot;
mod choice;
mod context;
mod level;
mod limits;
mod option_spec;
mod options;
mod random;
mod registry;
mod report;
mod stop;
mod time_control;

pub use analysis::{Analysis, AnalysisLine};
pub use bot::{Bot, BotError};
pub use choice::ChooseError;
pub use context::Context;
pub use level::Level;
pub use limits::{Clock, Limits};
pub use option_spec::{OptionError, OptionKind, OptionSpec};
pub use options::Options;
pub use random::Random;
pub use registry::{CreateError, Registry};
pub use report::{Proven, Report};
pub use stop::Stop;
pub use time_control::{TimeControl, TimeControlError};
