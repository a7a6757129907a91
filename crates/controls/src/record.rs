use quoridor_records::{ReadOptions, Reader, Record, opening_name};
use quoridor_rules::{Player, PlayerCount};
use quoridor_session::{Colour, PastGame, Table};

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

/// The record that a past game was imported from, if it was kept.
pub(crate) fn kept_record(game: &PastGame) -> Option<Record> {
    read_record(game.record()?).filter(|record| record.game() == game.table().game())
}

/// The first game of a text, if it can be read.
pub(crate) fn read_record(text: &str) -> Option<Record> {
    Reader::new(text.as_bytes(), ReadOptions::new()).next()?.ok()
}

/// A player's colour in a record.
///
/// It is [`Colour::of`] the player, unless the record calls player 1 `Orange` and player 2 `Blue`,
/// as [`record_of`] does when a person had the second seat against a bot.
pub fn colour_in(record: &Record, player: Player) -> Colour {
    match player {
        Player::One if is_turned(record) => Colour::Orange,
        Player::Two if is_turned(record) => Colour::Blue,
        _ => Colour::of(player),
    }
}

/// Whether the record's names say that player 2 was Blue, and so at the bottom.
pub(crate) fn is_turned(record: &Record) -> bool {
    let is_called = |player, colour: Colour| {
        let name = record.player(player).unwrap_or_default();
        name.split(" (").next() == Some(colour.name())
    };
    record.game().start().player_count() == PlayerCount::Two
        && is_called(Player::One, Colour::Orange)
        && is_called(Player::Two, Colour::Blue)
}
