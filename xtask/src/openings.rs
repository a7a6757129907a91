//! `openings`: grows the opening tree.

use std::fs;

use clap::value_parser;
use quoridor_openings::growing::Grower;
use rayon::prelude::*;

use crate::output::{self, Failure, note};
use crate::tool::{replace_file, root};

pub(crate) const FILE: &str = "crates/openings/tree.bin";

const EXAMPLES: &str = "\
Examples:
  cargo xtask openings --positions 12000
  cargo xtask openings --nodes 262144

It can be killed at any time, and goes on from the tree's file. Empty that file to begin afresh.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Add positions until the tree has this many
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    positions: usize,
    /// Search each position with this many nodes, rounded down to a power of two, and the likeliest
    /// with up to 64 times as many
    #[arg(long, value_name = "N", default_value_t = 32_768, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let bytes = fs::read(root().join(FILE))
        .map_err(|why| Failure::new(format!("cannot read {FILE}: {why}")))?;
    let registry = quoridor_bots::registry();
    let mut grower = Grower::new(&bytes, &registry, "hard", quoridor_records::named_openings())
        .ok_or_else(|| Failure::new(format!("{FILE} is damaged")))?;
    loop {
        let effort = args.nodes.ilog2() as u8;
        let mut searches = Vec::new();
        if grower.positions() >= args.positions {
            searches = grower.main_line_searches(effort);
        }
        if searches.is_empty() {
            searches = grower.searches(args.positions, effort).map_err(Failure::new)?;
        }
        if searches.is_empty() {
            return output::print(format_args!("{FILE} has {} positions\n", grower.positions()));
        }
        let found = searches.into_par_iter().map(|search| search.run(&registry, "expert"));
        grower.add(found.collect::<Result<Vec<_>, _>>().map_err(Failure::new)?);
        replace_file(FILE, grower.to_bytes())?;
        note(format_args!("{} positions", grower.positions()));
    }
}
