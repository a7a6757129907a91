//! `sim`: playing a run, or one game of it.

use std::num::NonZeroU64;

use quoridor_bot_api::{Registry, Stop};
use quoridor_rules::PlayerCount;
use quoridor_sim::{Shard, Simulation, Sprt, Verdict};
use quoridor_text::printable;

use crate::Harness;
use crate::bots::LogArgs;
use crate::command_line::fail_on_forfeits;
use crate::conditions::{ConditionArgs, FolderArgs, RunArgs};
use crate::interrupt::{interrupted, run_failure};
use crate::output::{Failure, note, print, print_as};
use crate::progress::GamesBar;
use crate::with::WithArgs;

const EXAMPLES: &str = "\
Examples:
  quoridor sim \"ugi:python3 engine.py\" hard --tc 10+0.1
  quoridor sim ugi:./new ugi:./old --nodes 10000 --sprt 0,10 --must-pass
  quoridor sim expert expert --with 1:nodes=10000 --with 2:nodes=1000 --adjudicate
  quoridor sim easy medium hard --games 6000 --out ladder";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A level, `random`, `runner`, `blocker` or `planner`, with options after a colon; or an
    /// outside engine, as `ugi:COMMAND` or `qtp:COMMAND`
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// Games in all, rounded up to whole rounds [default: 1000; with --sprt at most 1000000]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    #[command(flatten)]
    run: RunArgs,
    /// Play the first bot against each of the others, who do not meet
    #[arg(long)]
    gauntlet: bool,
    /// Stop once it is clear whether the first bot leads by ELO0 or by ELO1 (normalized Elo)
    #[arg(long, value_name = "ELO0,ELO1", value_parser = parse_sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Exit 1 unless --sprt accepts H1
    #[arg(long, requires = "sprt", conflicts_with_all = ["shard", "replay"])]
    must_pass: bool,
    #[command(flatten)]
    folder: FolderArgs,
    /// Keep the bots' score for each ply, in games.jsonl
    #[arg(long)]
    scores: bool,
    /// Play only part I of N, counted from 1; `merge` joins the parts' folders
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Play and show only the game with this number, counted from 1, and the standard error of
    /// outside engines
    #[arg(long, value_name = "N", conflicts_with_all = ["out", "shard"])]
    replay: Option<NonZeroU64>,
    /// Players in a game; four need four bots
    #[arg(long, value_name = "2|4", default_value_t = PlayerCount::Two, help_heading = "Board")]
    players: PlayerCount,
    #[command(flatten)]
    conditions: ConditionArgs,
    #[command(flatten)]
    log: LogArgs,
    #[command(flatten)]
    with: WithArgs,
}

fn parse_sprt(text: &str) -> Result<Sprt, String> {
    match text.split_once(',').map(|(elo0, elo1)| (elo0.trim().parse(), elo1.trim().parse())) {
        Some((Ok(elo0), Ok(elo1))) => Sprt::normalized(elo0, elo1).map_err(|why| why.to_string()),
        _ => Err("it takes two numbers with a comma between them, such as 0,10".into()),
    }
}

impl Args {
    fn simulation<'a>(&self, registry: &'a Registry) -> Result<Simulation<'a>, Failure> {
        if self.shard.is_some() && self.sprt.is_some() && self.games.is_none() {
            return Err(Failure::wrong_call("a shard plays its whole share, so give --games"));
        }
        let mut settings = self.conditions.settings(self.players, &self.bots)?;
        if let Some(sprt) = self.sprt {
            settings.set_sprt(sprt);
        }
        settings.games = self.games.or(self.replay.map(u64::from)).unwrap_or(settings.games);
        settings.seed = self.run.seed;
        settings.gauntlet = self.gauntlet;
        settings.scores = self.scores;
        settings.with = self.with.bot_settings(&self.bots)?;
        let run =
            self.folder.apply(Simulation::of(registry, settings).with_threads(self.run.threads));
        Ok(self.shard.into_iter().fold(run, Simulation::with_shard))
    }
}

pub(crate) fn run(harness: &Harness, args: &Args) -> Result<(), Failure> {
    let engine_args = &args.conditions.limits.engines;
    let mut engines = args.log.apply(engine_args.engines());
    if args.replay.is_some() {
        engines = engines.with_stderr_shown();
    }
    let (registry, stop) = harness.interruptible(&args.bots, engines)?;
    let simulation = args.simulation(&registry)?.with_stop(stop.clone());
    if let Some(number) = args.replay {
        return replay(&simulation, number.get(), args.run.json, &stop);
    }
    if args.scores && args.folder.out.is_none() {
        note("warning: without --out, the scores are kept nowhere");
    }
    let mut bar = GamesBar::new(args.sprt.filter(|_| args.shard.is_none()));
    let report = simulation
        .run_with(move |progress| bar.update(progress))
        .map_err(|error| run_failure(error, &stop))?;
    print_as(args.run.json, &report)?;
    if !report.complete {
        return Err(interrupted(args.folder.out.is_some()));
    }
    fail_on_forfeits(&harness.program, &report, engine_args.grace_ms)?;
    if args.must_pass && report.sprt.and_then(|test| test.verdict) != Some(Verdict::H1) {
        return Err(Failure::new("the test did not accept H1, as --must-pass demands"));
    }
    Ok(())
}

fn replay(
    simulation: &Simulation<'_>,
    number: u64,
    json: bool,
    stop: &Stop,
) -> Result<(), Failure> {
    let names = simulation.settings()?.names();
    let game = simulation.replay(number).map_err(|error| run_failure(error, stop))?;
    let game = game.ok_or_else(|| Failure::interrupted("The game is void."))?;
    if json {
        print(game.to_json(&names) + "\n")?;
    } else {
        let seat = |(player, &bot): (u8, &usize)| format!("{} as player {player}", names[bot]);
        let seats: Vec<_> = (1..).zip(game.seats()).map(seat).collect();
        print(format_args!("Game {number}: {}\n\n{game}", printable(&seats.join(", "))))?;
    }
    if game.forfeit().is_some() {
        return Err(Failure::new("the game was forfeited"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use quoridor_bot_api::{Bot, BotError, Context, Report};

    use super::*;

    #[derive(Parser)]
    struct Sim {
        #[command(flatten)]
        args: Args,
    }

    struct Quitter;

    impl Bot for Quitter {
        fn choose(&mut self, _: &mut Context<'_>) -> Result<Report, BotError> {
            Err(BotError::Failed("no".into()))
        }
    }

    fn parse(line: &str) -> Args {
        Sim::parse_from(shlex::split(line).unwrap().into_iter().skip(1)).args
    }

    #[test]
    fn a_forfeit_fails_the_run_and_its_command_replays_it() {
        let mut registry = Harness::new("quoridor", Registry::new()).registry;
        registry.register("it's; odd", |options| {
            options.take::<String>("mood")?;
            Ok(Box::new(Quitter))
        });
        let args = parse(
            r#"quoridor sim runner "it's; odd" blocker --size 7 --walls 3 --seed 9 --games 4
               --gauntlet --adjudicate --tc 600+1.5 --grace-ms 7 --nodes 5 --depth 6
               --with "2:name=a $b" --with "2:option.mood=x='y'" --with 1:ms=9000 --with 3:tc=500"#,
        );
        let report = args.simulation(&registry).unwrap().run().unwrap();
        let failure = fail_on_forfeits("quoridor", &report, None).unwrap_err();
        assert_eq!(failure.code, 1);

        let again = parse(failure.message.lines().last().unwrap());
        let simulation = again.simulation(&registry).unwrap();
        assert_eq!(simulation.settings().unwrap(), report.settings);
        let game = simulation.replay(again.replay.unwrap().get()).unwrap();
        assert_eq!(game.unwrap().forfeit(), Some(&report.first_forfeits[0]));
    }
}
