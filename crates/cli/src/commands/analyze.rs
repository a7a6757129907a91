use quoridor_bot_api::{Analysis, AnalysisLine, Bot, Context, OptionError, Proven, Random};
use quoridor_rules::Move;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::output;
use crate::position::PositionArgs;

const EXAMPLES: &str = "\
Examples:
  quoridor analyze e2 e8 e3 e7
  quoridor analyze --lines 3 --bot expert:ms=2000,threads=2 e2 e8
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
    /// Show the best N moves, each with its score, its chance of winning and its line
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    lines: Option<u16>,
    /// Answer in JSON, with the score and the expected line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let name = args.bot.as_deref().unwrap_or(bots.analyst());
    let mut bot = bots.create(name).map_err(Failure::usage)?;
    let game = args.position.game()?;
    let mut random = Random::new(args.seed);
    if let Some(count) = args.lines {
        ask_for_lines(bot.as_mut(), count)?;
    }
    let report = bot.choose(&mut Context::new(&game, &mut random)).map_err(Failure::data)?;
    let analysis = Analysis::new(&report, game.position().player_count());
    if args.json {
        return output::json(&analysis);
    }
    if args.lines.is_none() {
        return output::line(report.best_move());
    }
    print_lines(&analysis.lines)
}

pub(crate) fn print_lines(lines: &[AnalysisLine]) -> Result<()> {
    output::line("move  score  chance  line")?;
    lines.iter().try_for_each(|line| output::line(row(line)))
}

fn ask_for_lines(bot: &mut dyn Bot, count: u16) -> Result<()> {
    match bot.set_option("MultiPV", &count.to_string()) {
        Err(OptionError::Unknown { .. }) => {
            if count > 1 {
                output::warning(
                    "this bot gives only its best move, since it has no option MultiPV",
                );
            }
            Ok(())
        }
        result => result.map_err(Failure::usage),
    }
}

/// A line as a row of the table. Its score is in steps.
fn row(line: &AnalysisLine) -> String {
    let score = match (line.proven, line.score) {
        (Some(Proven::Win), _) => "win".to_owned(),
        (Some(Proven::Loss), _) => "loss".to_owned(),
        (Some(_), _) => "draw".to_owned(),
        (None, Some(score)) => format!("{:+.2}", f64::from(score) / 100.0),
        (None, None) => "-".to_owned(),
    };
    let chance = line.chance.map_or("-".to_owned(), |chance| format!("{:.0} %", 100.0 * chance));
    let moves: Vec<_> = line.pv.iter().map(Move::to_string).collect();
    format!("{:<4} {score:>6} {chance:>7}  {}", line.mv, moves.join(" "))
}
