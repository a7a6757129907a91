//! `merge`: joining shards.

use std::path::PathBuf;

use crate::Harness;
use crate::command_line::fail_on_forfeits;
use crate::output::{Failure, print_as};

const EXAMPLES: &str = "\
Examples:
  quoridor merge part1 part2
  quoridor merge part1 part2 --out whole";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The `--out` folder of each shard
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Also write the reports (text, JSON and HTML) into a folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(harness: &Harness, args: &Args) -> Result<(), Failure> {
    let report = quoridor_sim::merge(&args.folders)?;
    print_as(args.json, &report)?;
    if let Some(folder) = &args.out {
        report.save(folder)?;
    }
    if !report.complete {
        return Err(Failure::new(
            "the run is unfinished; the program that began it goes on with its `sim` command",
        ));
    }
    fail_on_forfeits(&harness.program, &report, None)
}
