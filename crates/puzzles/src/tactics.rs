//! Facts about positions and moves of two players, for themes and for mining.

use quoridor_rules::{Move, Player, PlayerCount, Position};

/// The player who is not to move.
pub(crate) fn opponent(position: &Position) -> Player {
    position.turn().next(PlayerCount::Two)
}

/// The most steps to go that one wall of the mover's can leave the other player with.
pub(crate) fn worst_route(position: &Position) -> u8 {
    let other = opponent(position);
    let route = position.route(other);
    let walls = (position.legal_walls() & route.cutting_walls()).iter();
    walls.map(|wall| position.after(wall.into()).steps_to_go(other)).max().unwrap_or(route.steps())
}

/// Whether the move takes the pawn over another, straight or diagonally.
pub(crate) fn is_jump(position: &Position, mv: Move) -> bool {
    let Move::Pawn(to) = mv else { return false };
    let from = position.pawn(position.turn());
    from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank()) > 1
}

/// Whether the pawn moves towards home, or as nearly so as it can.
pub(crate) fn is_plain_step(position: &Position, mv: Move) -> bool {
    let Move::Pawn(to) = mv else { return false };
    let mover = position.turn();
    let gains = position.after(mv).steps_to_go(mover) < position.steps_to_go(mover);
    gains || position.shortest_steps().contains(to)
}

/// By how many steps a move adds to the mover's lead, which is all that a first glance sees.
pub(crate) fn gain(position: &Position, mv: Move) -> i32 {
    let (mover, other) = (position.turn(), opponent(position));
    let lead = |at: &Position| i32::from(at.steps_to_go(other)) - i32::from(at.steps_to_go(mover));
    lead(&position.after(mv)) - lead(position)
}

/// The walls that the two players hold together.
pub(crate) fn walls_in_hand(position: &Position) -> u8 {
    position.players().map(|player| position.walls_left(player)).sum()
}

/// Whether nobody has won, and nobody is sure to win by just walking home.
pub(crate) fn is_undecided(position: &Position) -> bool {
    position.winner().is_none() && position.sure_winner().is_none()
}
