use quoridor_records::Link;
use quoridor_rules::{Player, Position};
use quoridor_session::Colour;
use serde::Serialize;

use crate::failure::Result;
use crate::output;
use crate::plain::{Board, coloured_name};
use crate::position::PositionArgs;

const EXAMPLES: &str = "\
Examples:
  quoridor show e2 e8 e3h
  quoridor show --link e2 e8 e3h
  quoridor show --json --position \"d4f4e7 / a2a8 / e4 e6 / 7 8 / 2\"";

/// Draw a position
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    /// Print the link of the moves, which other commands and the page take
    #[arg(long, conflicts_with = "json")]
    link: bool,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Serialize)]
struct Json {
    position: Position,
    turn: Option<u8>,
    winner: Option<u8>,
    steps: Vec<u8>,
    walls_left: Vec<u8>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = args.position.game()?;
    if args.link {
        return output::line(Link::new(game));
    }
    let position = *game.position();
    if args.json {
        return output::json(&Json {
            position,
            turn: position.winner().is_none().then(|| position.turn().number()),
            winner: position.winner().map(Player::number),
            steps: position.players().map(|player| position.steps_to_go(player)).collect(),
            walls_left: position.players().map(|player| position.walls_left(player)).collect(),
        });
    }

    output::line(Board::of_game(&game))?;
    output::line(format_args!("Position: {position}"))?;
    output::line(match position.winner() {
        Some(winner) => format!("{} wins", coloured_name(Colour::of(winner))),
        None => format!("{} to move", coloured_name(Colour::of(position.turn()))),
    })
}
