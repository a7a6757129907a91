use quoridor_controls::{rating_certainty, rating_curves};
use serde::Serialize;

use crate::bot::Bots;
use crate::failure::Result;
use crate::{home, kept, output, plain};

/// Show your rating from rated games, with its curve
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quoridor rating\n  quoridor rating --json")]
pub(crate) struct Args {
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    rating: u32,
    deviation: u32,
    games: u32,
    curve: &'a [u32],
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let session = home::read(bots)?;
    let rating = session.rating();
    if args.json {
        output::json(&Json {
            rating: rating.value(),
            deviation: rating.deviation(),
            games: rating.games(),
            curve: rating.curve(),
        })?;
    } else {
        plain::message(&rating_certainty(rating))?;
        let curves = rating_curves(&session, home::TIME_ZONE);
        curves.iter().flat_map(plain::curve).try_for_each(output::line)?;
    }
    kept::check_readable(session.problems())
}
