use crate::bot::Bots;
use crate::failure::Result;
use crate::{home, plain, screen};

// The arguments of `quoridor` without a command.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Read and write plain lines, which suits pipes and screen readers
    #[arg(long)]
    plain: bool,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let session = home::open(bots)?;
    if args.plain || !screen::is_available() {
        return plain::start_screen(session);
    }
    screen::run(screen::controls(session), true)
}
