use quoridor_records::{Record, opening_name};
use quoridor_session::Table;

use crate::failure::{Failure, Result};
use crate::{home, output};

/// Print the game in progress, or else the last finished one, as a record
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quoridor export > game.txt")]
pub(crate) struct Args {}

pub(crate) fn run(Args {}: &Args) -> Result<()> {
    let session = home::read()?;
    let table =
        session.latest().ok_or_else(|| Failure::data("there is no saved game to export"))?;
    // The empty line sets the games apart when several are appended to one file.
    output::line(record(table))
}

fn record(table: &Table) -> Record {
    let winner = table.outcome().map(|outcome| outcome.winner);
    let mut record = Record::new(table.game().clone()).with_winner(winner);
    for player in table.position().players() {
        let name = format!("{} ({})", table.colour(player), table.seat(player));
        record = record.with_player(player, &name);
    }
    match opening_name(table.game()) {
        Some(name) => record.with_tag("Opening", name),
        None => record,
    }
}
