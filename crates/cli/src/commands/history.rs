use quoridor_rules::{Move, Player, Position};
use quoridor_session::PastGame;
use serde::Serialize;

use crate::bot::Bots;
use crate::failure::Result;
use crate::past_games::PastGames;
use crate::{home, output};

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
    let past = PastGames::read(&mut session);
    if let Some(number) = args.delete {
        return past.delete(number, &mut session);
    }
    if args.delete_all {
        return past.delete_all(&mut session);
    }
    if args.json {
        (1..)
            .zip(&past.games)
            .try_for_each(|(number, game)| output::json(&to_json(number, game)))?;
    } else {
        past.print()?;
    }
    past.check_complete()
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
