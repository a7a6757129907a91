use crate::bot::Bots;
use crate::failure::Result;
use crate::frontend::{self, Frontend};
use crate::home;

// The arguments of `quoridor` without a command.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Read and write plain lines, which suits pipes and screen readers
    #[arg(long)]
    plain: bool,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    Frontend::choose(args.plain).run(frontend::controls(home::visit(bots)?, None))
}
