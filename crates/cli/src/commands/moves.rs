use crate::failure::Result;
use crate::output;
use crate::position::PositionArgs;

/// List the legal moves of a position, one a line
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quoridor moves e2 e8\n  quoridor moves --size 5 c2 c4")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.position.game()?.position().legal_moves().iter().try_for_each(output::line)
}
