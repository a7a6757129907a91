//! QTP's words for players and moves. Walls are named by their north-west square.

use quoridor_rules::{IllegalMove, Move, Orientation, Player, Square, Wall};

pub(super) const BLACK: Player = Player::Two;
pub(super) const WHITE: Player = Player::One;
pub(super) const SYNTAX: &str = "invalid syntax";

pub(super) fn read_colour(word: &str) -> Result<Player, String> {
    match word {
        "black" | "b" => Ok(BLACK),
        "white" | "w" => Ok(WHITE),
        _ => Err(format!("{SYNTAX}: a colour is black or white")),
    }
}

pub(super) fn colour(player: Player) -> &'static str {
    if player == BLACK { "black" } else { "white" }
}

pub(super) fn read_square(word: &str) -> Result<Square, String> {
    word.parse().map_err(|_| format!("{SYNTAX}: squares run from A1 to I9"))
}

pub(super) fn read_wall(square: &str, orientation: &str) -> Result<Wall, String> {
    let orientation = match orientation {
        "horizontal" | "h" => Orientation::Horizontal,
        "vertical" | "v" => Orientation::Vertical,
        _ => return Err(format!("{SYNTAX}: a wall is horizontal or vertical")),
    };
    let square = read_square(square)?;
    let off_board = || refusal(IllegalMove::OffBoard);
    let rank = square.rank().checked_sub(1).ok_or_else(off_board)?;
    Wall::new(square.file(), rank, orientation).ok_or_else(off_board)
}

pub(super) fn write_move(mv: Move) -> String {
    let square = |file: u8, rank: u8| format!("{}{}", char::from(b'A' + file), rank + 1);
    match mv {
        Move::Pawn(to) => square(to.file(), to.rank()),
        Move::Wall(wall) => {
            let is_horizontal = wall.orientation() == Orientation::Horizontal;
            let orientation = if is_horizontal { "horizontal" } else { "vertical" };
            format!("{} {orientation}", square(wall.file(), wall.rank() + 1))
        }
        Move::Pass => mv.to_string(),
    }
}

/// The reason for an illegal move, without the names that QTP does not use.
pub(super) fn refusal(why: IllegalMove) -> String {
    let name = |wall: Wall| write_move(wall.into());
    let reason = match why {
        IllegalMove::Blocked(wall) => format!("the wall {} is in the way", name(wall)),
        IllegalMove::Overlaps(wall) | IllegalMove::Crosses(wall) => {
            format!("the wall {} stands there", name(wall))
        }
        IllegalMove::Occupied(player) => format!("{} stands there", colour(player)),
        IllegalMove::ShutsIn(player) => format!("it would shut {} in", colour(player)),
        _ => why.to_string(),
    };
    format!("illegal move: {reason}")
}
