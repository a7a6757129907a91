//! `tune`: finding the best values for a bot's options.

use quoridor_rules::PlayerCount;
use quoridor_sim::{BotSettings, Parameter, Simulation, Tuning, TuningReport};
use quoridor_text::printable;
use serde::Serialize;

use crate::Harness;
use crate::bots::LogArgs;
use crate::command_line::sim_command;
use crate::conditions::{ConditionArgs, FolderArgs, RunArgs};
use crate::interrupt::{interrupted, run_failure};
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
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    folder: FolderArgs,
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
    let (engine_args, bots) = (&args.conditions.limits.engines, vec![args.bot.clone(); 2]);
    let (registry, stop) = harness.interruptible(&bots, args.log.apply(engine_args.engines()))?;
    let settings = args.conditions.settings(PlayerCount::Two, &bots)?;
    let games = Simulation::of(&registry, settings)
        .with_games(args.games)
        .with_seed(args.run.seed)
        .with_threads(args.run.threads)
        .with_stop(stop.clone());
    let mut bar = GamesBar::new(None);
    let report = Tuning::new(args.folder.apply(games), args.param.clone())
        .with_rate(args.rate)
        .run(&mut move |progress| bar.update_tuning(progress))
        .map_err(|error| run_failure(error, &stop))?;

    let test_command = &test_command(harness, &report, engine_args.grace_ms);
    let is_at_start = |it: &Parameter| it.start().total_cmp(&report.values[it.name()]).is_eq();
    if args.run.json {
        print_json(&Json { report: &report, test_command })?;
    } else if report.parameters.iter().all(is_at_start) {
        print(format_args!("{report}\nNo value has moved, so there is nothing to test.\n"))?;
    } else {
        let command = printable(test_command);
        print(format_args!("{report}\nThis tests the result against the start:\n  {command}\n"))?;
    }
    if !report.complete {
        return Err(interrupted(args.folder.out.is_some()));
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
