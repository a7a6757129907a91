use quoridor_controls::{record_of, record_of_past_game};

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::past_games::PastGames;
use crate::{home, output};

const EXAMPLES: &str = "\
Examples:
  quoridor export > game.txt
  quoridor export 3 | quoridor replay --review -
  quoridor export --all > games.txt";

/// Print the game in progress, or else the last finished one, as a record
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Print this finished game instead, by its number in `quoridor history`
    #[arg(value_name = "N", conflicts_with = "all")]
    number: Option<usize>,
    /// Print every finished game instead, for `quoridor import` on another device
    #[arg(long)]
    all: bool,
}

/// An empty line follows each record, and sets the games apart when several are in one file.
pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let mut session = home::read(bots)?;
    if let Some(number) = args.number {
        return output::line(record_of_past_game(PastGames::read(&mut session).get(number)?));
    }
    if args.all {
        let past = PastGames::read(&mut session);
        past.games.iter().try_for_each(|game| output::line(record_of_past_game(game)))?;
        return past.check_complete();
    }
    let table =
        session.latest().ok_or_else(|| Failure::data("there is no saved game to export"))?;
    output::line(record_of(table))
}
