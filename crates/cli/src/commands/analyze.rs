use quoridor_bot_api::{Context, Proven, Random};
use quoridor_rules::Move;
use serde::Serialize;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::output;
use crate::position::PositionArgs;

const EXAMPLES: &str = "\
Examples:
  quoridor analyze e2 e8 e3 e7
  quoridor analyze --bot \"ugi:python3 runner.py\" e2 e8
  quoridor analyze --json --bot medium --position \"d4f4e7 / a2a8 / e4 e6 / 7 8 / 2\"";

/// Ask a bot for its move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The bot to ask, with any options after a colon
    #[arg(long)]
    bot: Option<String>,
    /// Fix the bot's choice among equal moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Answer in JSON, with the score and the expected line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Serialize)]
struct Json {
    r#move: Move,
    pv: Vec<Move>,
    score: Option<i32>,
    depth: u32,
    nodes: u64,
    proven: Option<Proven>,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let name = args.bot.as_deref().unwrap_or(bots.strongest());
    let mut bot = bots.create(name).map_err(Failure::usage)?;
    let (game, mut random) = (args.position.game()?, Random::new(args.seed));
    let report = bot.choose(&mut Context::new(&game, &mut random)).map_err(Failure::data)?;
    if !args.json {
        return output::line(report.best_move());
    }
    output::json(&Json {
        r#move: report.best_move(),
        pv: report.line().collect(),
        score: report.score(),
        depth: report.depth(),
        nodes: report.nodes(),
        proven: report.proven(),
    })
}
