use crate::bot::Bots;
use crate::failure::Result;
use crate::position::PositionArgs;
use crate::{exit, home, plain, screen};

const EXAMPLES: &str = "\
Examples:
  quoridor explore
  quoridor explore e2 e8 e3 e7
  quoridor explore \"d4f4e7 / a2a8 / e4 e6 / 7 8 / 2\"";

/// Open the analysis board: move for either side, and see the best moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Read and write plain lines, which suits pipes and screen readers
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let game = args.position.game()?;
    let (session, is_on_disk) = home::open_or_in_memory(bots);
    if args.plain || !screen::is_available() {
        return exit::retry_save(&mut plain::explore(session, &game)?);
    }
    let controls = screen::controls_with_optional_save(session, is_on_disk).with_analysis(&game);
    screen::run(controls, is_on_disk)
}
