//! Matches, ratings and a strength gate for any registry of Quoridor bots.
//!
//! ```
//! use quoridor_sim::{Simulation, Sprt, Verdict};
//!
//! let mut registry = quoridor_bot_api::Registry::new();
//! quoridor_sim::register_yardsticks(&mut registry);
//!
//! let report = Simulation::new(&registry, ["blocker", "runner"])
//!     .with_sprt(Sprt::normalized(0.0, 50.0)?)
//!     .run()?;
//! assert_eq!(report.sprt.and_then(|test| test.verdict), Some(Verdict::H1));
//! println!("{report}");
//! # Ok::<(), quoridor_sim::Error>(())
//! ```
//!
//! - [`Settings`] say which games to play. A [`Simulation`] plays them and gives a [`Report`]. It
//!   can stream them into a folder, go on after a kill, and be split into [`Shard`]s that
//!   [`merge`] joins.
//! - A [`Placement`] finds one bot's rating, and a [`Checkup`] its faults.
//! - A [`Tournament`] plays a [`Roster`] all against all, and makes a site of it.
//! - A [`Gate`] checks that bots keep the strength recorded in a file of baselines.
//! - A [`Tuning`] looks for the best values of a bot's options.
//! - [`Pentanomial`] and [`Sprt`] are the statistics on their own.
//!
//! Each game follows from the seed and its number, and games are counted in the order of their
//! numbers. So threads, shards and interruptions change nothing in a report but its timings.
//!
//! The games that a seed gives may change between versions, as may all wording and page layout.

mod batched;
mod book;
mod book_generator;
mod bot_settings;
mod checkup;
mod code;
mod digest;
mod error;
mod folder;
mod gate;
mod json_file;
mod json_lines;
mod named_game;
mod ordered;
mod placement;
mod plan;
mod played;
mod random_streams;
mod recheck;
mod referee;
mod report;
mod run;
mod schedule;
mod selection;
mod settings;
mod shard;
mod simulation;
mod stats;
mod tally;
mod text_table;
mod tournament;
mod tune;
mod workers;

pub use batched::BatchedBots;
pub use book::{Book, BookId};
pub use book_generator::BookGenerator;
pub use bot_settings::BotSettings;
pub use checkup::Checkup;
pub use error::Error;
pub use folder::merge;
pub use gate::{Check, Gate, GateReport, register_yardsticks};
pub use placement::{Ladder, Placement, PlacementReport};
pub use played::{Forfeit, MAX_PLIES, PlayedGame};
pub use quoridor_bot_api::TimeControl;
pub use report::{Lead, Lengths, Pairing, Rating, Report, SprtState, Timing};
pub use run::Progress;
pub use selection::Selection;
pub use settings::Settings;
pub use shard::Shard;
pub use simulation::Simulation;
pub use stats::{Estimate, Pentanomial, Sprt, Verdict};
pub use tournament::{Entrant, Roster, Standing, Starter, Tournament, TournamentReport};
pub use tune::{Parameter, Tuning, TuningProgress, TuningReport};
pub use workers::Workers;
