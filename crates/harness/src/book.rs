//! `book`: making a book of openings.

use quoridor_sim::Book;

use crate::Harness;
use crate::output::{Failure, print};

const EXAMPLES: &str = "\
Examples:
  quoridor book > book.txt
  quoridor book --count 100 --judge medium --seed 7";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 2000)]
    count: usize,
    /// The bot that plays each candidate out, to see that both sides can win
    #[arg(long, value_name = "BOT", default_value = "hard")]
    judge: String,
    /// The source of all chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub(crate) fn run(harness: &Harness, Args { count, judge, seed }: &Args) -> Result<(), Failure> {
    let book = Book::generate(&harness.registry, judge, *count, *seed)?;
    let program = &harness.program;
    print(format_args!(
        "# Made by: {program} book --count {count} --judge {judge} --seed {seed}\n{book}"
    ))
}
