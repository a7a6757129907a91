use std::path::PathBuf;

use quoridor_session::Owner;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::home;
use crate::notes::Notes;
use crate::output::{self, count};
use crate::reading::ReadArgs;

const EXAMPLES: &str = "\
Examples:
  quoridor import games.txt
  quoridor import --mine games.txt";

/// Add the finished games of a record to your past games
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The record (text, CSV or JSON), a link, or - for standard input
    file: PathBuf,
    /// The games are your own, so the rated ones count towards your rating
    #[arg(long)]
    mine: bool,
    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let (reader, source) = args.read.open(&args.file)?;
    let mut session = home::visit(bots)?;
    let mut notes = Notes::default();
    let records = reader.inspect(|record| record.iter().for_each(|it| notes.show(it, &source)));
    let import = session.import(records, if args.mine { Owner::Me } else { Owner::Anybody });
    notes.warn_of_hidden();
    import.problems.iter().for_each(output::error);
    output::line(&import)?;

    let rated = count(import.rated, "rated game");
    if import.rated > 0 && args.mine {
        let rating = session.rating().value();
        output::line(format_args!("With {rated} more, your rating is {rating}."))?;
    } else if import.rated > 0 {
        output::line(format!("Your rating stays; if the games are yours, --mine counts {rated}."))?;
    }
    if import.problems.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}
