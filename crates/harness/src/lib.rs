//! The arguments and printing of the commands that play matches, which `quoridor` and the
//! workspace's `cargo xtask` share.
//!
//! This crate has no interface for other programs: its items are hidden, and change with any
//! version. To get these commands with your own bots, use `quoridor_cli::App`. To play matches from
//! Rust, use `quoridor-sim`.

mod address_space;
mod book;
mod bots;
mod check;
mod command_line;
mod conditions;
mod harness;
mod interrupt;
mod merge;
#[doc(hidden)]
pub mod output;
mod progress;
mod rate;
mod regress;
mod sim;
mod tournament;
mod tune;
mod with;

use std::process::ExitCode;

#[doc(hidden)]
pub use harness::Harness;
use output::Failure;
#[doc(hidden)]
pub use regress::{Args as RegressArgs, GateArgs};

/// The commands, to flatten into a program's own.
#[doc(hidden)]
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Find a bot's Elo, on the scale of the rival
    Rate(Box<rate::Args>),
    /// Try an engine on the protocol, on time limits and on positions where the rules are hard
    Check(check::Args),
    /// Play a roster of bots all against all, and make a site of the results
    Tournament(Box<tournament::Args>),
    /// Play a match between two bots, a round robin or a gauntlet among more, or a table of four
    Sim(Box<sim::Args>),
    /// Join the folders of a run's shards into the report that one run would have given
    Merge(merge::Args),
    /// Check that a bot has not got weaker, against scores that were measured before
    Regress(Box<regress::Args>),
    /// Find the best values for a bot's options, by playing it against itself
    Tune(Box<tune::Args>),
    /// Print a book of varied openings in which neither side is ahead
    Book(book::Args),
}

impl Command {
    /// The flags of `regress`, if it was called without a bot, for the program's own gate.
    pub fn own_gate(&self) -> Option<&GateArgs> {
        match self {
            Self::Regress(args) if args.bot.is_none() => Some(&args.run),
            _ => None,
        }
    }
}

impl Harness {
    /// Runs a command, and prints its result or its error.
    pub fn run(&self, command: Command) -> ExitCode {
        address_space::share_heap_if_capped();
        let result = match command {
            Command::Rate(args) => rate::run(self, &args),
            Command::Check(args) => check::run(self, &args),
            Command::Tournament(args) => tournament::run(self, &args),
            Command::Sim(args) => sim::run(self, &args),
            Command::Merge(args) => merge::run(self, &args),
            Command::Regress(args) => regress::run(self, &args),
            Command::Tune(args) => tune::run(self, &args),
            Command::Book(args) => book::run(self, &args),
        };
        result.map_or_else(Failure::exit, |()| ExitCode::SUCCESS)
    }
}
