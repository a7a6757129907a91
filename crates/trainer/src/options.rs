//! The trainer's flags. `xtask` compiles this file too, so that it can give help and refuse a wrong
//! flag without building the trainer. So it may use nothing but clap.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Parser, value_parser};

/// Trains the Expert's network. Run it again with the same folder to go on.
#[derive(Parser)]
#[command(name = "cargo xtask train")]
pub(crate) struct Options {
    /// Where games, networks and the best weights (weights.bin) are kept
    #[arg(long, default_value = "target/train")]
    pub(crate) dir: PathBuf,
    /// Stop after the generation with this number
    #[arg(long, default_value_t = 10)]
    pub(crate) generations: u32,
    /// Thousands of games played in each generation
    #[arg(long, default_value_t = 80, value_parser = value_parser!(u64).range(..=1000))]
    pub(crate) kilogames: u64,
    /// In self-play, a search begins no deeper iteration after this many nodes
    #[arg(long, default_value_t = 600, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    pub(crate) nodes: u64,
    /// Train on about this many of the newest games
    #[arg(long, default_value_t = 160_000, value_parser = count())]
    pub(crate) window: usize,
    /// Positions shown to the network in each generation
    #[arg(long, default_value_t = 5_000_000, value_parser = count())]
    pub(crate) samples: usize,
    /// The learning rate at the start of each generation
    #[arg(long, default_value_t = 0.0005, value_parser = rate)]
    pub(crate) rate: f64,
    /// Train a new network in each generation, instead of going on with the last
    #[arg(long)]
    pub(crate) afresh: bool,
    /// Games in the test against the best weights so far
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u64).range(2..))]
    pub(crate) test_games: u64,
    /// Nodes a move in that test
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    pub(crate) test_nodes: u64,
    /// The seed of all draws
    #[arg(long, default_value_t = 0)]
    pub(crate) seed: u64,
}

fn count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.parse::<f64>().ok().filter(|&rate| 0.0 < rate && rate <= 1.0);
    rate.ok_or("a rate is above 0 and at most 1")
}
