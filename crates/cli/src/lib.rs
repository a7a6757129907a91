//! The `quoridor` program as a library, for a crate that has bots of its own.
//!
//! [`App`] is the whole program, full screen included. Every command that names a bot finds it in
//! the registry that the app was given.
//!
//! ```no_run
//! # use quoridor_bot_api::{Bot, BotError, Context, Report};
//! # struct Wanderer;
//! # impl Bot for Wanderer {
//! #     fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
//! #         let moves = context.position().legal_moves();
//! #         context.random().pick(moves).map(Report::new).ok_or(BotError::GameOver)
//! #     }
//! # }
//! fn main() -> std::process::ExitCode {
//!     let mut registry = quoridor_bots::registry();
//!     registry.register("wanderer", |_| Ok(Box::new(Wanderer)));
//!     quoridor_cli::App::new(registry).run()
//! }
//! ```

mod app;
mod bot;
mod commands;
mod failure;
mod files;
mod frontend;
mod graph;
mod help;
mod home;
mod kept;
mod logging;
mod network;
mod notes;
mod output;
mod plain;
mod position;
mod reading;
mod review;
mod screen;
mod source;

pub use app::App;
