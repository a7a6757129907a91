//! Engine protocols for Quoridor, both ways round.
//!
//! A [`Server`] makes any bot an engine that speaks UGI or QTP. [`OutsideEngines`] starts another
//! program that speaks one of them, and makes it a bot. An [`ArenaServer`] answers the requests of
//! the arena, and with the feature `http` listens for them too.
//!
//! ```
//! use quoridor_protocol::Server;
//!
//! let bot = quoridor_bots::registry().create("medium")?;
//! let input = "position fen  /  / e8 e5 / 3 3 / 1\ngo movetime 100\n";
//! let mut output = Vec::new();
//! Server::new("Medium", bot).with_seed(7).serve_ugi(input.as_bytes(), &mut output)?;
//! assert!(output.ends_with(b"bestmove e9\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The wording of `info` lines and of reasons may change between versions.

mod arena;
mod line;
mod outside;
mod qtp;
mod seeded_bot;
mod server;
mod ugi;

pub use arena::ArenaServer;
pub use outside::{Dialogue, OutsideEngines, UgiCommand};
pub use server::Server;

/// The most plies in a game that a [`Server`] follows.
const MAX_PLIES: usize = 100_000;
