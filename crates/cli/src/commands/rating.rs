use quoridor_controls::{Controls, Input, Screen, Tone};
use serde::Serialize;

use crate::bot::Bots;
use crate::failure::Result;
use crate::{home, output, plain};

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
    let problems = session.problems().to_vec();
    let rating = session.rating();
    if args.json {
        output::json(&Json {
            rating: rating.value(),
            deviation: rating.deviation(),
            games: rating.games(),
            curve: rating.curve(),
        })?;
    } else {
        print_page(Controls::new(session, 0))?;
    }
    home::check_readable(&problems)
}

/// Prints what the start screen's page of the rating says.
fn print_page(mut controls: Controls) -> Result<()> {
    controls.handle(Input::Typed("rating".to_owned()));
    let view = controls.view();
    for note in view.notes.iter().filter(|note| note.tone == Tone::News) {
        plain::message(&note.text)?;
    }
    let Screen::Menu(menu) = &view.screen else { return Ok(()) };
    menu.curves.iter().flat_map(plain::curve).try_for_each(output::line)
}
