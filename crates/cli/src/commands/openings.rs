use quoridor_bot_api::{Analysis, AnalysisLine};
use quoridor_records::opening_name;
use serde::Serialize;

use crate::commands::analyze::print_lines;
use crate::failure::Result;
use crate::output;
use crate::position::PositionArgs;

const EXAMPLES: &str = "\
Examples:
  quoridor openings
  quoridor openings --json e2 e8 e3 e7 e4 e6";

/// Show what the opening tree knows of a position
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Serialize)]
struct Known {
    name: Option<&'static str>,
    moves: Vec<AnalysisLine>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = args.position.game()?;
    let (position, name) = (game.position(), opening_name(&game));
    let report = quoridor_openings::look_up(position);
    let moves = report.map_or(Vec::new(), |it| Analysis::new(&it, position.player_count()).lines);
    if args.json {
        return output::json(&Known { name, moves });
    }
    name.into_iter().try_for_each(|name| output::line(format_args!("Opening: {name}")))?;
    if moves.is_empty() {
        return output::line(
            "The opening tree does not have this position. Try `quoridor analyze`.",
        );
    }
    print_lines(&moves)
}
