use quoridor_controls::record_of;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::{home, output};

/// Print the game in progress, or else the last finished one, as a record
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quoridor export > game.txt\n  quoridor export >> games.txt")]
pub(crate) struct Args {}

pub(crate) fn run(Args {}: &Args, bots: &Bots) -> Result<()> {
    let session = home::read(bots)?;
    let table =
        session.latest().ok_or_else(|| Failure::data("there is no saved game to export"))?;
    // The empty line sets the games apart when several are appended to one file.
    output::line(record_of(table))
}
