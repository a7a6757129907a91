use quoridor_text::printable;
use serde::Serialize;

use crate::bot::Bots;
use crate::failure::Result;
use crate::{home, output};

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
    let kept = home::read(bots)?.analyses();
    if kept.items.is_empty() && !args.json {
        output::line("No analysis is kept yet; `quoridor explore` begins one.")?;
    }
    let width = kept.items.len().to_string().len();
    for (number, analysis) in (1..).zip(&kept.items) {
        if args.json {
            output::json(&Json { number, name: analysis.name(), record: analysis.text() })?;
        } else {
            let (date, name) = (home::date(analysis.start_time()), printable(analysis.name()));
            output::line(format_args!("{number:width$}  {date:>11}  {name}"))?;
        }
    }
    home::check_readable(&kept.problems)
}
