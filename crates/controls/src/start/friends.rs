//! The games with friends that are open, as rows of the start screen.

use quoridor_session::{OnlineGames, Table, Ticket};

use crate::words;

/// What the frontend's network allows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Reach {
    #[default]
    Nothing,
    /// Games can be opened, but there is no server to invite on.
    Games,
    Invitations,
}

/// Who plays, and how the game stood when it was last seen.
pub(super) fn words(ticket: &Ticket) -> (String, String) {
    let (table, player) = (&ticket.table, ticket.seat.as_ref().map(|(player, _)| *player));
    let detail = if !is_full(table) {
        "invitation".to_owned()
    } else if is_due(ticket) {
        "your turn".to_owned()
    } else {
        words::count(table.game().moves().len(), "move")
    };
    (words::friends(table, player), detail)
}

/// What stands beside "Play a friend".
pub(super) fn summary(games: &OnlineGames) -> String {
    match (games.open().count(), games.open().filter(|ticket| is_due(ticket)).count()) {
        (0, _) => "send a link".to_owned(),
        (open, 0) => format!("{} open", words::count(open, "game")),
        (_, due) => format!("your turn in {}", words::count(due, "game")),
    }
}

fn is_full(table: &Table) -> bool {
    table.position().players().all(|player| table.name(player).is_some())
}

fn is_due(Ticket { table, seat, .. }: &Ticket) -> bool {
    is_full(table) && seat.as_ref().is_some_and(|(player, _)| table.turn() == Some(*player))
}
