//! `tournament`: a roster of bots, all against all.

use std::path::{Path, PathBuf};

use quoridor_bot_api::{Bot, CreateError, Registry, Stop};
use quoridor_protocol::OutsideEngines;
use quoridor_rules::PlayerCount;
use quoridor_sim::{Entrant, Roster, Starter, Tournament};

use crate::Harness;
use crate::conditions::ConditionArgs;
use crate::interrupt::raise_on_interrupt;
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
    /// The source of all chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Games at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conditions: ConditionArgs,
}

struct Bots<'a> {
    registry: &'a Registry,
    engines: OutsideEngines,
}

impl Bots<'_> {
    fn create(
        &self,
        entrant: &Entrant,
        engines: &OutsideEngines,
    ) -> Result<Box<dyn Bot>, CreateError> {
        let mut registry = self.registry.clone();
        engines.clone().register(&mut registry);
        registry.create(&entrant.bot)
    }
}

impl Starter for Bots<'_> {
    fn files(&self, entrant: &Entrant) -> Result<Option<Vec<PathBuf>>, CreateError> {
        let paths = self.engines.clone().with_folder(&entrant.folder).paths_of(&entrant.bot)?;
        if paths.is_none() {
            // An error lists the kinds of engine too.
            self.create(entrant, &self.engines)?;
        }
        Ok(paths)
    }

    fn start(&self, entrant: &Entrant, log: &Path) -> Result<Box<dyn Bot>, CreateError> {
        self.create(entrant, &self.engines.clone().with_folder(&entrant.folder).with_log_file(log))
    }
}

pub(crate) fn run(harness: &Harness, args: &Args) -> Result<(), Failure> {
    let roster = &Roster::read(&args.roster)?;
    let bots: Vec<_> = roster.entrants().iter().map(|entrant| entrant.bot.clone()).collect();
    let mut settings = args.conditions.settings(PlayerCount::Two, &bots)?;
    (settings.games, settings.seed) = (args.games, args.seed);
    let stop = Stop::new();
    let engines = args.conditions.limits.engines.engines().with_stop(stop.clone());
    let starter = &Bots { registry: &harness.registry, engines };
    raise_on_interrupt(&stop)?;

    let bar = count_bar(0, "games");
    let tournament =
        Tournament { roster, starter, settings, folder: &args.out, threads: args.threads, stop };
    let report = tournament.run(&|played, missing| {
        bar.set_length(missing);
        bar.set_position(played);
    });
    drop(bar);
    let report = report?;
    print_as(args.json, &report)?;
    if report.complete {
        Ok(())
    } else {
        Err(Failure::interrupted("The same command goes on from here."))
    }
}
