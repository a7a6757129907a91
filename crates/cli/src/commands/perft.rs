use quoridor_rules::perft;

use crate::failure::Result;
use crate::output;
use crate::position::PositionArgs;

/// Count the sequences of legal moves of some length
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quoridor perft 4\n  quoridor perft 3 --divide e2 e8")]
pub(crate) struct Args {
    /// The length of the sequences, 0 to 20
    #[arg(value_parser = clap::value_parser!(u8).range(..=20))]
    depth: u8,
    /// Before the total, give the count for each first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let position = *args.position.game()?.position();
    if !args.divide || args.depth == 0 {
        return output::line(perft(&position, args.depth));
    }
    let mut total = 0;
    for mv in position.legal_moves() {
        let count = perft(&position.after(mv), args.depth - 1);
        output::line(format_args!("{mv} {count}"))?;
        total += count;
    }
    output::line(total)
}
