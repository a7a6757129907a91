//! `rate`: one bot's Elo.

use quoridor_rules::Setup;
use quoridor_sim::{Placement, Settings};

use crate::Harness;
use crate::bots::LogArgs;
use crate::command_line::fail_on_forfeits;
use crate::conditions::{LimitArgs, RunArgs};
use crate::interrupt::run_failure;
use crate::output::{Failure, print_as};
use crate::progress::count_bar;

const EXAMPLES: &str = "\
Examples:
  quoridor rate \"ugi:python3 engine.py\"
  quoridor rate ugi:./engine --ms 50 --games 1000 --json

The limits are for the bot alone. Hard has 1200.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Any bot, such as an outside engine: `ugi:COMMAND` or `qtp:COMMAND`
    bot: String,
    /// Games in all; four times as many halve the margin
    #[arg(long, value_name = "N", default_value_t = Placement::GAMES)]
    games: u64,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    log: LogArgs,
}

pub(crate) fn run(harness: &Harness, args: &Args) -> Result<(), Failure> {
    let ladder = harness.ladder.as_ref();
    let ladder =
        ladder.ok_or_else(|| Failure::wrong_call("this program has no rival to rate against"))?;
    let mut settings = Settings::new([&args.bot], Setup::STANDARD);
    (settings.games, settings.seed) = (args.games, args.run.seed);
    args.limits.apply(&mut settings);
    let engines = args.log.apply(args.limits.engines.engines());
    let (ref registry, stop) = harness.interruptible(&settings.bots, engines)?;

    let bar = count_bar(args.games, "games");
    let placement =
        Placement { registry, ladder, settings, threads: args.run.threads, stop: stop.clone() };
    let report = placement.run(&mut |so_far| {
        bar.set_position(so_far.games);
        bar.set_message(format!("games, Elo {:.0} ± {:.0}", so_far.elo, so_far.margin));
    });
    drop(bar);
    let report = report.map_err(|error| run_failure(error, &stop))?;
    print_as(args.run.json, &report)?;
    if stop.is_raised() {
        return Err(Failure::interrupted("The rating is from the games so far."));
    }
    let Some(mut first) = report.first_forfeit else { return Ok(()) };
    first.forfeits = vec![report.forfeits];
    fail_on_forfeits(&harness.program, &first, args.limits.engines.grace_ms)
}
