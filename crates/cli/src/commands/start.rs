use crate::failure::Result;
use crate::{home, plain};

// The arguments of `quoridor` without a command.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Read and write plain lines, which suits pipes and screen readers
    #[arg(long)]
    plain: bool,
}

pub(crate) fn run(_: &Args) -> Result<()> {
    plain::start_screen(&mut home::open()?)
}
