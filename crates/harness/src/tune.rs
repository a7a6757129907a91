//! `tune`: finding the best values for a bot's options.

use std::path::PathBuf;

use quoridor_bot_api::Stop;
use quoridor_rules::PlayerCount;
use quoridor_sim::{BotSettings, Parameter, Simulation, Tuning, TuningReport};
use quoridor_text::printable;
use serde::Serialize;

use crate::Harness;
use crate::bots::LogArgs;
use crate::command_line::sim_command;
use crate::conditions::ConditionArgs;
use crate::interrupt::{interrupted, raise_on_interrupt, run_failure};
use crate::output::{Failure, print, print_json};
use crate::progress::GamesBar;

const EXAMPLES: &str = "\
Examples:
  quoridor tune ugi:./engine --param WallValue=100,0,400 --nodes 2000
  quoridor tune ugi:./engine --param A=5,0,20 --param B=50,0,99 --tc 1+0.01 --out tuning";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The bot, or an outside engine as `ugi:COMMAND`
    #[arg(value_name = "BOT")]
    bot: String,
    /// An option to tune, with its first value and its range; a fourth number is how far each side
    /// of a game strays from the value at the end [default: a twelfth of the range]
    #[arg(long, value_name = "NAME=START,MIN,MAX", required = true)]
    param: Vec<Parameter>,
    /// Games in all
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    games: u64,
    /// Move the values this many times as fast as usual
    #[arg(long, value_name = "X", default_value_t = 1.0)]
    rate: f64,
    /// The source of all chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Keep the values and a page of plots in a folder; the same command goes on from what it holds
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on in that folder even if the bot cannot be shown to be unchanged
    #[arg(long, requires = "out")]
    resume: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conditions: ConditionArgs,
    #[command(flatten)]
    log: LogArgs,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    report: &'a TuningReport,
    test_command: &'a str,
}

pub(crate) fn run(harness: &Harness, args: &Args) -> Result<(), Failure> {
    let stop = Stop::new();
    let engines = args.log.apply(args.conditions.limits.engines.engines()).with_stop(stop.clone());
    let bots = std::slice::from_ref(&args.bot);
    let registry = harness.registry_for(bots, &engines)?;
    raise_on_interrupt(&stop)?;
    let settings = args.conditions.settings(PlayerCount::Two, &vec![args.bot.clone(); 2])?;
    let mut games = Simulation::of(&registry, settings)
        .with_games(args.games)
        .with_seed(args.seed)
        .with_threads(args.threads)
        .with_stop(stop.clone());
    if let Some(folder) = &args.out {
        games = games.with_folder(folder).with_resume(args.resume);
    }
    let mut bar = GamesBar::new(None);
    let report = Tuning::new(games, args.param.clone())
        .with_rate(args.rate)
        .run_with(move |progress| bar.update_tuning(progress))
        .map_err(|error| run_failure(error, &stop))?;

    let test_command = &test_command(harness, &report, args.conditions.limits.engines.grace_ms);
    let is_at_start = |it: &Parameter| it.start().total_cmp(&report.values[it.name()]).is_eq();
    if args.json {
        print_json(&Json { report: &report, test_command })?;
    } else if report.parameters.iter().all(is_at_start) {
        print(format_args!("{report}\nNo value has moved, so there is nothing to test.\n"))?;
    } else {
        let command = printable(test_command);
        print(format_args!("{report}\nThis tests the result against the start:\n  {command}\n"))?;
    }
    if !report.complete {
        return Err(interrupted(args.out.is_some()));
    }
    if report.forfeits > 0 {
        return Err(Failure::new(format!("forfeited games: {}", report.forfeits)));
    }
    Ok(())
}

/// The test plays on another seed, since the values were fitted to the games of this one.
fn test_command(harness: &Harness, report: &TuningReport, grace_ms: Option<u64>) -> String {
    let mut tuned = BotSettings::new().with_name("tuned");
    let mut start = BotSettings::new().with_name("start");
    for parameter in &report.parameters {
        let name = parameter.name();
        tuned = tuned.with_option(name, report.values[name].to_string());
        start = start.with_option(name, parameter.start().to_string());
    }
    let mut settings = report.settings.clone();
    settings.with = vec![tuned, start];
    let test = format!("--seed {} --sprt 0,10", settings.seed.wrapping_add(1));
    sim_command(&harness.program, &settings, grace_ms, &test)
}
