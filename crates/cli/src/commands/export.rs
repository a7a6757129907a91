use quoridor_controls::Controls;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::past_games::PastGames;
use crate::{home, output};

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
        let is_damaged = session.recovery().is_some();
        print_game(&Controls::new(session, 0), args.link)?;
        // The save before the damaged one may lack the last move.
        return if is_damaged { Err(Failure::Reported) } else { Ok(()) };
    }
    let past = PastGames::read(&mut session);
    match args.number {
        Some(number) if args.link => {
            print_game(&Controls::new(session, 0).with_past_game(past.get(number)?.clone()), true)?;
        }
        Some(number) => output::line(past.get(number)?.to_record())?,
        None => past.games.iter().try_for_each(|game| output::line(game.to_record()))?,
    }
    past.check_complete()
}

/// Prints the game as the screens would share it.
fn print_game(controls: &Controls, as_link: bool) -> Result<()> {
    let text = if as_link { controls.share_link() } else { controls.record() };
    output::line(text.ok_or_else(|| Failure::data("there is no saved game to export"))?)?;
    controls.link_omissions().filter(|_| as_link).iter().for_each(output::warning);
    Ok(())
}
