use quoridor_controls::game_result;
use quoridor_rules::{Move, Player, Position};
use quoridor_session::PastGame;
use serde::Serialize;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::output::{self, count};
use crate::{home, kept};

const EXAMPLES: &str = "\
Examples:
  quoridor history
  quoridor history --json
  quoridor history --delete 3";

/// List your finished games, the oldest first
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Answer in JSON, a line for each game
    #[arg(long, group = "what")]
    json: bool,
    /// Delete the game with that number; later games move up
    #[arg(long, value_name = "N", group = "what")]
    delete: Option<usize>,
    /// Delete every finished game; your rating and statistics stay
    #[arg(long, group = "what")]
    delete_all: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    number: usize,
    start: &'a Position,
    moves: &'a [Move],
    winner: Option<Player>,
    seats: Vec<String>,
    ended: Option<String>,
    rated: bool,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let is_deleting = args.delete_all || args.delete.is_some();
    let mut session = if is_deleting { home::open(bots)? } else { home::read(bots)? };
    let past = session.past_games();
    let cannot_delete = |why| Failure::data(format_args!("cannot delete: {why}"));
    if let Some(number) = args.delete {
        // With games missing from the list, a number may mean another game than the person has seen.
        kept::check_readable(&past.problems)?;
        let game = kept::pick(number, past.items, &[], "game")?;
        session.delete_past_game(&game).map_err(cannot_delete)?;
        return output::line(format_args!("Deleted game {number}: {}.", game_result(&game)));
    }
    if args.delete_all {
        past.problems.iter().for_each(output::error);
        session.delete_past_games().map_err(cannot_delete)?;
        output::line(format_args!("Deleted {}.", count(past.items.len(), "game")))?;
        return if past.problems.is_empty() { Ok(()) } else { Err(Failure::Reported) };
    }
    if past.items.is_empty() && !args.json {
        output::line("No game has been finished yet.")?;
    }
    let width = past.items.len().to_string().len();
    for (number, game) in (1..).zip(&past.items) {
        if args.json {
            output::json(&to_json(number, game))?;
        } else {
            let (date, result) = (home::date(game.end_time()), game_result(game));
            let moves = count(game.table().game().moves().len(), "move");
            output::line(format_args!("{number:width$}  {date:>11}  {result}, {moves}"))?;
        }
    }
    kept::check_readable(&past.problems)
}

fn to_json(number: usize, game: &PastGame) -> Json<'_> {
    let table = game.table();
    Json {
        number,
        start: table.game().start(),
        moves: table.game().moves(),
        winner: table.outcome().map(|outcome| outcome.winner),
        seats: table.seats().iter().map(ToString::to_string).collect(),
        ended: game.timestamp(),
        rated: table.rival_elo().is_some(),
    }
}
