//! `tournament`: a roster of bots, all against all.

use std::path::{Path, PathBuf};

use quoridor_bot_api::{Bot, CreateError, Registry};
use quoridor_protocol::OutsideEngines;
use quoridor_rules::PlayerCount;
use quoridor_sim::{Entrant, Roster, Starter, Tournament};

use crate::Harness;
use crate::conditions::{ConditionArgs, RunArgs};
use crate::output::{Failure, print_as};
use crate::progress::count_bar;

const EXAMPLES: &str = "\
Examples:
  quoridor tournament class.toml --out results
  quoridor tournament class.toml --out results --games 10 --tc 10+0.1 --memory-mb 500

A roster has this for each bot. Bots run with your rights.
    [[bot]]
    name = \"ann\"
    bot = \"ugi:python3 bot.py\"
    dir = \"students/ann\"        # optional: where it runs, from the roster's folder";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The list of 2 to 256 bots, in TOML
    roster: PathBuf,
    /// The folder for the games, the logs and the site; the same command plays only what it lacks
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Games for each two bots, rounded up to an even number
    #[arg(long, value_name = "N", default_value_t = 2)]
    games: u64,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    conditions: ConditionArgs,
}

#[derive(Debug)]
struct Bots<'a> {
    registry: &'a Registry,
    engines: OutsideEngines,
}

impl Starter for Bots<'_> {
    fn files(&self, entrant: &Entrant) -> Result<Option<Vec<PathBuf>>, CreateError> {
        let paths = self.engines.clone().with_folder(&entrant.folder).paths_of(&entrant.bot)?;
        if paths.is_none() {
            self.registry.create(&entrant.bot)?;
        }
        Ok(paths)
    }

    fn start(&self, entrant: &Entrant, log: &Path) -> Result<Box<dyn Bot>, CreateError> {
        let mut registry = self.registry.clone();
        let engines = self.engines.clone().with_folder(&entrant.folder).with_log_file(log);
        engines.register(&mut registry);
        registry.create(&entrant.bot)
    }
}

pub(crate) fn run(harness: &Harness, args: &Args) -> Result<(), Failure> {
    let roster = &Roster::read(&args.roster)?;
    let bots: Vec<_> = roster.entrants().iter().map(|entrant| entrant.bot.clone()).collect();
    let mut settings = args.conditions.settings(PlayerCount::Two, &bots)?;
    (settings.games, settings.seed) = (args.games, args.run.seed);
    let engines = args.conditions.limits.engines.engines();
    // This registry starts no engine, but with them an error lists the kinds of engine too.
    let (ref registry, stop) = harness.interruptible(&[], engines.clone())?;
    let starter = &Bots { registry, engines: engines.with_stop(stop.clone()) };

    let bar = count_bar(0, "games");
    let tournament = Tournament {
        roster,
        starter,
        settings,
        memory_mb: args.conditions.limits.engines.memory_mb,
        folder: &args.out,
        threads: args.run.threads,
        stop,
    };
    let report = tournament.run(&|played, missing| {
        bar.set_length(missing);
        bar.set_position(played);
    });
    drop(bar);
    let report = report?;
    print_as(args.run.json, &report)?;
    if !report.complete {
        return Err(Failure::interrupted("The same command goes on from here."));
    }
    Ok(())
}
