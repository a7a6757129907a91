use quoridor_records::{Record, opening_name};
use quoridor_session::Table;

/// A session's game as a record, with its players, its opening and any result.
pub fn record_of(table: &Table) -> Record {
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
