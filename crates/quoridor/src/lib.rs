//! The board game Quoridor, for two or four players on boards from 3×3 to 9×9: be the first to reach
//! the far side, and on each turn either move your pawn or place a wall.
//!
//! With no features this crate is the rules. A [`Position`] is `Copy` and always valid, a [`Game`]
//! adds the moves that led to it, and whatever is refused is refused with its reason.
//!
//! ```
//! use quoridor::{Game, IllegalMove, Move, Player};
//!
//! let mut game = Game::default();
//! assert_eq!(game.position().legal_moves().len(), 131);
//!
//! game.play("e2".parse()?)?; // a step
//! game.play("e2h".parse()?)?; // a wall in front of that pawn
//! assert_eq!(game.position().steps_to_go(Player::One), 8);
//!
//! let ahead: Move = "e3".parse()?;
//! assert!(matches!(game.play(ahead), Err(IllegalMove::Blocked(_))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! Each of these adds the module of its name, and those that the module needs.
//!
//! | Feature | To | Start with |
//! |---|---|---|
//! | `bots` | Write a bot, or use ours | `Bot`, `registry` |
//! | `records` | Read and write games, links and books | `Reader`, `Record` |
//! | `review` | Find where a game was lost | `Review` |
//! | `openings` | Look a position up in the opening tree | `look_up` |
//! | `puzzles` | Serve puzzles that have one winning move | `all`, `Puzzle` |
//! | `session` | Host games with seats and clocks, and keep a person's profile | `Table`, `Session` |
//! | `online` | Take part in games on a server, or referee them | `Client`, `Room` |
//! | `controls` | Draw the whole game on a new kind of screen | `Controls` |
//! | `sim` | Rate, tune or check a bot | `Simulation`, `Gate` |
//! | `protocol` | Talk to engines and match runners, in UGI or QTP | `Server` |
//! | `learning` | Get actions, observations and batches of games as numbers | `Batch` |
//! | `cli` | Have the whole `quoridor` program, with your bots in it | `App` |
//!
//! Three more add to a module: `serde` serialises the rules' types as their notation, `disk` gives
//! `session::DiskStore`, and `http` lets `protocol` serve the arena. All but `sim`, `protocol`, `cli`,
//! `disk` and `http` build for WebAssembly.
//!
//! Build with `--release`, or the bots will be many times slower.

#[cfg(feature = "cli")]
#[doc(inline)]
pub use quoridor_cli as cli;
#[cfg(feature = "controls")]
#[doc(inline)]
pub use quoridor_controls as controls;
#[cfg(feature = "learning")]
#[doc(inline)]
pub use quoridor_learning as learning;
#[cfg(feature = "online")]
#[doc(inline)]
pub use quoridor_online as online;
#[cfg(feature = "openings")]
#[doc(inline)]
pub use quoridor_openings as openings;
#[cfg(feature = "protocol")]
#[doc(inline)]
pub use quoridor_protocol as protocol;
#[cfg(feature = "puzzles")]
#[doc(inline)]
pub use quoridor_puzzles as puzzles;
#[cfg(feature = "records")]
#[doc(inline)]
pub use quoridor_records as records;
#[cfg(feature = "review")]
#[doc(inline)]
pub use quoridor_review as review;
#[doc(inline)]
pub use quoridor_rules::*;
#[cfg(feature = "sim")]
#[doc(inline)]
pub use quoridor_sim as sim;

/// The [`Bot`](bots::Bot) trait, and our bots in a [`Registry`](bots::Registry).
#[cfg(feature = "bots")]
pub mod bots {
    #[doc(inline)]
    pub use quoridor_bot_api::*;
    #[doc(inline)]
    pub use quoridor_bots::*;
}

/// A game with its seats and clocks, and one person's profile in a [`Store`](session::Store).
#[cfg(feature = "session")]
pub mod session {
    #[doc(inline)]
    pub use quoridor_persistence::{Damage, LoadError, MemoryStore, Recovery, SaveError, Store};
    #[cfg(feature = "disk")]
    #[doc(inline)]
    pub use quoridor_persistence::{DiskStore, InUse};
    #[doc(inline)]
    pub use quoridor_session::*;
}
