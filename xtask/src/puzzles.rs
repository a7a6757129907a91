//! `puzzles`: mines new puzzles, rates them, or proves those that are committed.

use quoridor_puzzles::mining::{self, Miner};
use quoridor_puzzles::{Puzzle, Theme};
use rayon::prelude::*;

use crate::output::{self, Failure, note};
use crate::tool::replace_file;

const FILE: &str = "crates/puzzles/puzzles.tsv";

/// Games are mined in batches of this many, and the file is written after each.
const BATCH: u64 = 200;

/// A thread takes this many games of a batch at a time.
const PART: u64 = 20;

/// Who plays the games whose middlegames are mined, and those whose endings are.
const RIVALS: &[&str] = &["rival:elo=1000", "rival:elo=1300", "rival:elo=1600", "rival:elo=1900"];
const QUICK_BOTS: &[&str] = &["medium", "hard"];

const EXAMPLES: &str = "\
Examples:
  cargo xtask puzzles --games 2000 --seed 1
  cargo xtask puzzles --check
  cargo xtask puzzles --confirm 100
  cargo xtask puzzles --rate

A puzzle is never removed, since links name it.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The games to play and mine
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// The seed of those games; the same seed finds nothing new
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop looking for a theme once it has this many puzzles
    #[arg(long, value_name = "N", default_value_t = 1500)]
    per_theme: usize,
    /// Mine proved endings, in place of middlegames
    #[arg(long)]
    endings: bool,
    /// Only search that many of the unproved puzzles again, ten times as deeply
    #[arg(long, value_name = "N", conflicts_with_all = ["games", "seed", "per_theme", "endings", "rate", "check"])]
    confirm: Option<usize>,
    /// Only prove every proved puzzle again
    #[arg(long, conflicts_with_all = ["games", "seed", "per_theme", "endings", "rate"])]
    check: bool,
    /// Only rate every committed puzzle again, which moves the ratings that people have earned on them
    #[arg(long, conflicts_with_all = ["games", "seed", "per_theme", "endings"])]
    rate: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    if args.check {
        return check();
    }
    let registry = quoridor_bots::registry();
    let miner = miner(&registry, if args.endings { QUICK_BOTS } else { RIVALS });
    if let Some(count) = args.confirm {
        return confirm(&miner, count);
    }
    let mut puzzles = quoridor_puzzles::all().to_vec();
    if args.rate {
        puzzles = puzzles.iter().map(mining::rated).collect();
        write(&puzzles)?;
    } else {
        mine(&miner, &mut puzzles, args)?;
    }
    output::print(format_args!("{}\n", summary(&puzzles)))
}

pub(crate) fn check() -> Result<(), Failure> {
    let registry = quoridor_bots::registry();
    let miner = miner(&registry, &[]);
    let proved: Vec<_> = quoridor_puzzles::all().iter().filter(|it| it.is_proved()).collect();
    proved.par_iter().try_for_each(|puzzle| {
        miner.check(puzzle).map_err(|why| Failure::new(format!("puzzle {}: {why}", puzzle.id())))
    })?;
    output::print(format_args!("All {} are proved.\n", proved.len()))
}

/// Ids are hashes, so the first puzzles are a fair sample.
fn confirm(miner: &Miner<'_>, count: usize) -> Result<(), Failure> {
    let unproved = quoridor_puzzles::all().iter().filter(|puzzle| !puzzle.is_proved());
    let sample: Vec<_> = unproved.take(count).collect();
    let answers: Result<Vec<_>, _> = sample.par_iter().map(|it| miner.confirms(it)).collect();
    let mut confirmed = 0;
    for (puzzle, is_confirmed) in sample.iter().zip(answers.map_err(Failure::new)?) {
        if is_confirmed {
            confirmed += 1;
        } else {
            note(format_args!("{} is not confirmed", puzzle.id()));
        }
    }
    output::print(format_args!("{confirmed} of {} are confirmed.\n", sample.len()))
}

fn miner<'a>(registry: &'a quoridor_bot_api::Registry, players: &'a [&str]) -> Miner<'a> {
    Miner { registry, prover: "expert:hash=8", players }
}

fn mine(miner: &Miner<'_>, puzzles: &mut Vec<Puzzle>, args: &Args) -> Result<(), Failure> {
    for first in (0..args.games).step_by(BATCH as usize) {
        let end = args.games.min(first.saturating_add(BATCH));
        let is_wanted = |theme: &Theme| count(puzzles, *theme) < args.per_theme;
        let wanted: Vec<_> = Theme::ALL.iter().copied().filter(is_wanted).collect();
        let mine_part = |first: u64| {
            let streams = first..end.min(first + PART);
            miner.mine(args.seed, streams, args.endings, |theme| wanted.contains(&theme))
        };
        let parts: Vec<_> = (first..end).step_by(PART as usize).collect();
        let found: Result<Vec<_>, _> = parts.into_par_iter().map(mine_part).collect();
        for puzzle in found.map_err(Failure::new)?.concat() {
            if puzzles.iter().all(|other| other.id() != puzzle.id()) {
                puzzles.push(puzzle);
            }
        }
        write(puzzles)?;
        note(format_args!("After {end} games: {}", summary(puzzles)));
    }
    Ok(())
}

fn write(puzzles: &[Puzzle]) -> Result<(), Failure> {
    replace_file(FILE, mining::to_file(puzzles))
}

fn count(puzzles: &[Puzzle], theme: Theme) -> usize {
    puzzles.iter().filter(|puzzle| puzzle.theme() == theme).count()
}

fn summary(puzzles: &[Puzzle]) -> String {
    let themes = Theme::ALL.iter().map(|&theme| format!("{} {theme}", count(puzzles, theme)));
    format!("{} puzzles: {}", puzzles.len(), themes.collect::<Vec<_>>().join(", "))
}
