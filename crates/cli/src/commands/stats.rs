use quoridor_session::Session;
use serde::{Serialize, Serializer};

use crate::bot::Bots;
use crate::failure::Result;
use crate::{home, kept, output};

/// Show your wins and losses against each level
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quoridor stats\n  quoridor stats --json")]
pub(crate) struct Args {
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let session = home::read(bots)?;
    if args.json {
        output::json(&TalliesJson(&session))?;
    } else {
        for level in session.levels() {
            output::line(format_args!("{level:8} {}", session.tally(level)))?;
        }
    }
    kept::check_readable(session.problems())
}

/// A JSON object whose keys keep the order of the levels.
struct TalliesJson<'a>(&'a Session);

#[derive(Serialize)]
struct TallyJson {
    wins: u32,
    losses: u32,
}

impl Serialize for TalliesJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.levels().map(|level| {
            let tally = self.0.tally(level);
            (level, TallyJson { wins: tally.wins, losses: tally.losses })
        }))
    }
}
