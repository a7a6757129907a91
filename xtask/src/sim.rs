//! `sim` and `merge`.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use quoridor_bot_api::{Registry, Stop};
use quoridor_rules::{PlayerCount, Setup, Size};
use quoridor_sim::{Book, Report, Settings, Shard, Simulation, Sprt};

use crate::output::{Failure, INTERRUPTED, print, print_as};
use crate::progress::Meter;

const EXAMPLES: &str = "\
Examples:
  cargo xtask sim hard medium
  cargo xtask sim hard hard@HEAD --sprt 0,10
  cargo xtask sim hard \"ugi:python3 engine.py\" --ms 100
  cargo xtask sim hard medium --sprt 0,10 --book fixtures/openings.txt
  cargo xtask sim easy medium hard --games 6000 --out target/ladder";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A level, `random`, `runner`, `blocker` or `planner`, with options after a colon;
    /// `BOT@REV`, a level as a git revision plays it; or `ugi:COMMAND`, an outside engine
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// Games in all, rounded up to whole rounds [default: 1000; with --sprt at most 1000000]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The source of all chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Take the openings from a file: a line of moves, or a position, for each
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Length of the random openings; 0 plays from the start [default: 2 for each player]
    #[arg(long, value_name = "N", conflicts_with = "book")]
    opening_plies: Option<usize>,
    /// Milliseconds for a move
    #[arg(long, value_name = "N")]
    ms: Option<u64>,
    /// Milliseconds by which an outside engine may overstep its time [default: 500]
    #[arg(long, value_name = "N")]
    grace_ms: Option<u64>,
    /// Stop once it is clear whether the first bot leads by ELO0 or by ELO1 (normalized Elo)
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Keep the games and reports in a folder; the same command goes on from what it holds
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play only part I of N, counted from 1; `merge` joins the parts' folders
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Play and show only the game with this number, counted from 1
    #[arg(long, value_name = "N", conflicts_with_all = ["out", "shard"])]
    replay: Option<NonZeroU64>,
    /// Squares along a side: 3, 5, 7 or 9
    #[arg(long, value_name = "N", default_value_t = Size::STANDARD)]
    size: Size,
    /// Players in a game; four need four bots
    #[arg(long, value_name = "2|4", default_value_t = PlayerCount::Two)]
    players: PlayerCount,
    /// Walls for each player, 0 to 20 [default: the usual number for the board]
    #[arg(long, value_name = "N")]
    walls: Option<u8>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

const MERGE_EXAMPLES: &str = "\
Examples:
  cargo xtask merge part1 part2
  cargo xtask merge part1 part2 --out whole";

#[derive(clap::Args)]
#[command(after_help = MERGE_EXAMPLES)]
pub(crate) struct MergeArgs {
    /// The `--out` folder of each shard
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Also write the reports (text, JSON and HTML) into a folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

fn sprt(text: &str) -> Result<Sprt, String> {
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
        let setup = Setup::new(self.size, self.players);
        let setup = self.walls.map_or(Ok(setup), |walls| setup.with_walls(walls));
        let setup = setup.map_err(Failure::wrong_call)?;
        let book = self.book.as_ref().map(|path| Book::read(path, setup)).transpose()?;

        let mut run = Simulation::new(registry, &self.bots).with_setup(setup).with_seed(self.seed);
        run = given(run, self.games.or(self.replay.map(u64::from)), Simulation::with_games);
        run = given(run, self.threads, Simulation::with_threads);
        run = given(run, book, Simulation::with_book);
        run = given(run, self.opening_plies, Simulation::with_opening_plies);
        run = given(run, self.ms.map(Duration::from_millis), Simulation::with_move_time);
        run = given(run, self.sprt, Simulation::with_sprt);
        run = given(run, self.out.clone(), Simulation::with_folder);
        Ok(given(run, self.shard, Simulation::with_shard))
    }
}

/// Applies an option to a builder if it was given.
pub(crate) fn given<B, T>(builder: B, option: Option<T>, with: fn(B, T) -> B) -> B {
    option.into_iter().fold(builder, with)
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let registry = crate::outside::registry(&args.bots, args.grace_ms)?;
    let simulation = args.simulation(&registry)?.with_stop(stop_on_interrupt()?);
    if let Some(number) = args.replay {
        return replay(&simulation, number.get(), args);
    }
    let mut meter = Meter::new(args.sprt.filter(|_| args.shard.is_none()));
    let report = simulation.run_with(move |progress| meter.update(progress))?;
    print_as(args.json, &report)?;
    if report.complete {
        return fail_on_forfeits(&report, args.grace_ms);
    }
    Err(Failure::interrupted(match args.out {
        Some(_) => "The same command goes on from here.",
        None => "With --out, a run can go on where it stopped.",
    }))
}

pub(crate) fn merge(args: &MergeArgs) -> Result<(), Failure> {
    let report = quoridor_sim::merge(&args.folders)?;
    print_as(args.json, &report)?;
    args.out.as_ref().map_or(Ok(()), |folder| report.save(folder))?;
    if !report.complete {
        return Err(Failure::new("the run is unfinished; its `sim` command goes on with it"));
    }
    fail_on_forfeits(&report, None)
}

fn replay(simulation: &Simulation<'_>, number: u64, args: &Args) -> Result<(), Failure> {
    let game =
        simulation.replay(number)?.ok_or_else(|| Failure::interrupted("The game is void."))?;
    if args.json {
        print(game.to_json(&args.bots) + "\n")?;
    } else {
        let seat = |(player, &bot): (u8, &usize)| format!("{} as player {player}", args.bots[bot]);
        let seats: Vec<_> = (1..).zip(game.seats()).map(seat).collect();
        print(format_args!("Game {number}: {}\n\n{game}", seats.join(", ")))?;
    }
    game.forfeit().map_or(Ok(()), |_| Err(Failure::new("the game was forfeited")))
}

/// The first Ctrl-C ends the run with a report, the second ends the program.
fn stop_on_interrupt() -> Result<Stop, Failure> {
    let stop = Stop::new();
    let signal = stop.clone();
    let handler = move || {
        if signal.is_raised() {
            std::process::exit(INTERRUPTED.into());
        }
        signal.raise();
    };
    ctrlc::set_handler(handler).map_err(Failure::new)?;
    Ok(stop)
}

fn fail_on_forfeits(report: &Report, grace_ms: Option<u64>) -> Result<(), Failure> {
    let Some(first) = report.first_forfeits.first() else { return Ok(()) };
    let (count, command) =
        (report.forfeits.iter().sum::<u64>(), command(&report.settings, first.game));
    let command = command + &grace_ms.map(|ms| format!(" --grace-ms {ms}")).unwrap_or_default();
    Err(Failure::new(format!("forfeited games: {count}. This plays the first again:\n  {command}")))
}

/// The command that replays one game of a run.
fn command(settings: &Settings, game: u64) -> String {
    let Settings { bots, size, players, walls, seed, opening_plies, book, ms, .. } = settings;
    let quoted = |word: &String| shlex::try_quote(word).unwrap_or_default().into_owned();
    let bots = bots.iter().map(quoted).collect::<Vec<_>>().join(" ");
    let openings = match book {
        Some(book) => format!("--book {}", quoted(&book.name)),
        None => format!("--opening-plies {opening_plies}"),
    };
    let ms = ms.map(|ms| format!(" --ms {ms}")).unwrap_or_default();
    format!(
        "cargo xtask sim {bots} --size {size} --players {players} --walls {walls} {openings}{ms} \
         --seed {seed} --replay {game}"
    )
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use quoridor_bot_api::{Bot, BotError, Context};

    use super::*;

    struct Quitter;

    impl Bot for Quitter {
        fn choose(&mut self, _: &mut Context<'_>) -> Result<quoridor_bot_api::Report, BotError> {
            Err(BotError::Failed("no".into()))
        }
    }

    fn parse(line: &str) -> Args {
        match crate::Command::parse_from(shlex::split(line).unwrap().into_iter().skip(1)) {
            crate::Command::Sim(args) => *args,
            _ => panic!("{line} is not a sim"),
        }
    }

    #[test]
    fn a_forfeit_fails_the_run_and_its_command_replays_it() {
        let mut registry = crate::registry();
        registry.register("it's; odd", |_| Ok(Box::new(Quitter)));
        let args =
            parse(r#"cargo xtask sim easy "it's; odd" --size 7 --walls 3 --seed 9 --games 4"#);
        let report = args.simulation(&registry).unwrap().run().unwrap();
        assert_eq!(fail_on_forfeits(&report, None).unwrap_err().code, 1);

        let again = parse(&command(&report.settings, 3));
        let game =
            again.simulation(&registry).unwrap().replay(again.replay.unwrap().get()).unwrap();
        assert_eq!(game.unwrap().forfeit(), Some(&report.first_forfeits[2]));
    }
}
