use quoridor_controls::{link_of_past_game, link_of_table};

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::{home, kept, output};

const EXAMPLES: &str = "\
Examples:
  quoridor export > game.txt
  quoridor export --link 3
  quoridor export --all > games.txt";

/// Print the game in progress, or else the last finished one, as a record
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Print this finished game instead, by its number in `quoridor history`
    #[arg(value_name = "N", conflicts_with = "all")]
    number: Option<usize>,
    /// Print every finished game instead; `quoridor backup` moves more to another device
    #[arg(long)]
    all: bool,
    /// Print the game's link in place of its record
    #[arg(long, conflicts_with = "all")]
    link: bool,
}

/// An empty line follows each record, and sets the games apart when several are in one file.
pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let mut session = home::read(bots)?;
    if args.number.is_none() && !args.all {
        let table = session.latest().ok_or(Failure::data("there is no saved game to export"))?;
        if args.link {
            output::line(link_of_table(table))?;
        } else {
            output::line(table.to_record())?;
        }
        // The save before the damaged one may lack the last move.
        return if session.recovery().is_some() { Err(Failure::Reported) } else { Ok(()) };
    }
    let past = session.past_games();
    let games = match args.number {
        Some(number) => vec![kept::pick(number, past.items, &past.problems, "game")?],
        None => past.items,
    };
    for game in games {
        if args.link {
            let (link, omissions) = link_of_past_game(game);
            output::line(link)?;
            omissions.iter().for_each(output::warning);
        } else {
            output::line(game.to_record())?;
        }
    }
    kept::check_readable(&past.problems)
}
