use quoridor_text::printable;
use serde::Serialize;

use crate::bot::Bots;
use crate::failure::Result;
use crate::{home, kept, output};

/// List your analyses, the oldest first; `quoridor explore --kept N` goes on with one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quoridor analyses\n  quoridor analyses --json")]
pub(crate) struct Args {
    /// Answer in JSON, a line for each analysis
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    number: usize,
    name: &'a str,
    record: &'a str,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let all = home::read(bots)?.analyses();
    if all.items.is_empty() && !args.json {
        output::line("No analysis is kept yet; `quoridor explore` begins one.")?;
    }
    let width = all.items.len().to_string().len();
    for (number, analysis) in (1..).zip(&all.items) {
        if args.json {
            output::json(&Json { number, name: analysis.name(), record: analysis.text() })?;
        } else {
            let (date, name) = (home::date(analysis.start_time()), printable(analysis.name()));
            output::line(format_args!("{number:width$}  {date:>11}  {name}"))?;
        }
    }
    kept::check_readable(&all.problems)
}
