//! `book`: making a book of openings.

use quoridor_sim::Book;

use crate::output::{Failure, print};

const EXAMPLES: &str = "\
Examples:
  cargo xtask book > book.txt
  cargo xtask book --count 100 --judge medium --seed 7";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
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

pub(crate) fn run(Args { count, judge, seed }: &Args) -> Result<(), Failure> {
    let book = Book::generate(&crate::registry(), judge, *count, *seed)?;
    print(format_args!(
        "# Made by: cargo xtask book --count {count} --judge {judge} --seed {seed}\n{book}"
    ))
}
