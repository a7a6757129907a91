//! `book`: making a book of openings.

use quoridor_protocol::OutsideEngines;
use quoridor_rules::PlayerCount;
use quoridor_sim::BookGenerator;
use quoridor_text::printable;

use crate::Harness;
use crate::command_line::shell_quoted;
use crate::conditions::BoardArgs;
use crate::output::{Failure, print};
use crate::progress::count_bar;

const EXAMPLES: &str = "\
Examples:
  quoridor book > book.txt
  quoridor book --count 200 --size 7 --seed 7 > small.txt
  quoridor book --count 100 --judge medium";

/// A small hash table, since it is cleared for each candidate.
const JUDGE: &str = "expert:nodes=20000,hash=1";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 2000)]
    count: usize,
    /// The bot that says which openings are level, by its score or else by playing them out
    #[arg(long, value_name = "BOT", default_value = JUDGE)]
    judge: String,
    /// The source of all chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Threads to judge on, which do not change the book [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    #[command(flatten)]
    board: BoardArgs,
}

pub(crate) fn run(harness: &Harness, args: &Args) -> Result<(), Failure> {
    let Args { count, ref judge, seed, threads, ref board } = *args;
    let setup = board.setup(PlayerCount::Two)?;
    let registry = &harness.registry_for(std::slice::from_ref(judge), &OutsideEngines::new())?;
    let bar = count_bar(count as u64, "openings");
    let generator = BookGenerator { registry, judge, setup, count, seed, threads };
    let book = generator.run(&mut move |_| bar.inc(1))?;

    let command = format!(
        "{} book --count {count} --judge {} --seed {seed} --size {} --walls {}",
        harness.program,
        shell_quoted(judge),
        setup.size(),
        setup.walls(),
    );
    print(format_args!("# Made by: {}\n{book}", printable(&command)))
}
