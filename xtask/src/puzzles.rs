//! `puzzles`: mines new puzzles, rates them, or proves those that are committed.

use quoridor_puzzles::mining::{self, Miner};
use quoridor_puzzles::{Puzzle, Theme};
use rayon::prelude::*;

use crate::output::{self, Failure, note};
use crate::tool::replace_file;

const FILE: &str = "crates/puzzles/puzzles.tsv";

/// Games are mined in batches of this many, and the file is written after each.
const BATCH: u64 = 1000;

/// A thread takes this many games of a batch at a time.
const PART: u64 = 50;

const EXAMPLES: &str = "\
Examples:
  cargo xtask puzzles --games 2000 --seed 1
  cargo xtask puzzles --check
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
    #[arg(long, value_name = "N", default_value_t = 750)]
    per_theme: usize,
    /// Only prove every committed puzzle again
    #[arg(long, conflicts_with_all = ["games", "seed", "per_theme", "rate"])]
    check: bool,
    /// Only rate every committed puzzle again, which moves the ratings that people have earned on them
    #[arg(long, conflicts_with_all = ["games", "seed", "per_theme"])]
    rate: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    if args.check {
        return check();
    }
    let registry = quoridor_bots::registry();
    let miner = miner(&registry);
    let mut puzzles = quoridor_puzzles::all().to_vec();
    if args.rate {
        puzzles = rated(&miner, &puzzles)?;
        write(&puzzles)?;
    } else {
        mine(&miner, &mut puzzles, args)?;
    }
    output::print(format_args!("{}\n", summary(&puzzles)))
}

pub(crate) fn check() -> Result<(), Failure> {
    let registry = quoridor_bots::registry();
    let (miner, puzzles) = (miner(&registry), quoridor_puzzles::all());
    puzzles.par_iter().try_for_each(|puzzle| {
        miner.check(puzzle).map_err(|why| Failure::new(format!("puzzle {}: {why}", puzzle.id())))
    })?;
    output::print(format_args!("All are proved. {}\n", summary(puzzles)))
}

fn miner(registry: &quoridor_bot_api::Registry) -> Miner<'_> {
    Miner { registry, prover: "expert:hash=1", rival: "rival", players: &["medium", "hard"] }
}

fn mine(miner: &Miner<'_>, puzzles: &mut Vec<Puzzle>, args: &Args) -> Result<(), Failure> {
    for first in (0..args.games).step_by(BATCH as usize) {
        let end = args.games.min(first.saturating_add(BATCH));
        let is_wanted = |theme: &Theme| count(puzzles, *theme) < args.per_theme;
        let wanted: Vec<_> = Theme::ALL.iter().copied().filter(is_wanted).collect();
        let mine_part = |first: u64| {
            miner.mine(args.seed, first..end.min(first + PART), |theme| wanted.contains(&theme))
        };
        let parts: Vec<_> = (first..end).step_by(PART as usize).collect();
        let found: Result<Vec<_>, _> = parts.into_par_iter().map(mine_part).collect();
        let known = puzzles.len();
        for puzzle in found.map_err(Failure::new)?.concat() {
            if puzzles.iter().all(|other| other.id() != puzzle.id()) {
                puzzles.push(puzzle);
            }
        }
        let new = puzzles.split_off(known);
        puzzles.extend(rated(miner, &new)?);
        write(puzzles)?;
        note(format_args!("After {end} games: {}", summary(puzzles)));
    }
    Ok(())
}

fn rated(miner: &Miner<'_>, puzzles: &[Puzzle]) -> Result<Vec<Puzzle>, Failure> {
    puzzles.par_iter().map(|puzzle| miner.rated(puzzle).map_err(Failure::new)).collect()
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
