//! The games with friends that are open, as rows of the start screen.

use quoridor_session::Ticket;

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
    let is_full = table.position().players().all(|it| table.name(it).is_some());
    let moves = words::count(table.game().moves().len(), "move");
    let detail = match table.turn() {
        _ if !is_full => "invitation".to_owned(),
        turn @ Some(_) if turn == player => format!("your turn, {moves}"),
        _ => moves,
    };
    (words::friends(table, player), detail)
}
