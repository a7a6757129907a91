use std::path::PathBuf;

use quoridor_controls::import_records;
use quoridor_records::{ReadOptions, Reader};

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::{exit, home, output, source};

/// Add the finished games of a record to your past games
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quoridor import games.txt")]
pub(crate) struct Args {
    /// The record, such as `quoridor export --all` writes, or - for standard input
    file: PathBuf,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let (input, _) = source::open(&args.file)?;
    let mut session = home::open(bots)?;
    let report = import_records(&mut session, Reader::new(input, ReadOptions::new()));
    report.problems.iter().for_each(output::error);
    output::line(&report.summary)?;
    exit::retry_save(&mut session)?;
    if report.problems.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}
