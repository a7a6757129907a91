//! What follows a wrong try: as many moves as it takes to see the harm, and that harm in words.

use quoridor_rules::{Game, Move, Player, Position};

use crate::facing::Facing;
use crate::words;

const MIN_PLIES: usize = 3;
const MAX_PLIES: usize = 7;

/// The start of a line from the game's position, up to where whoever begins it leads the race.
pub(super) fn shortened(line: &[Move], game: &Game) -> Vec<Move> {
    let mut position = *game.position();
    let opponent = position.turn();
    let mut shown = Vec::new();
    for &mv in line.iter().take(MAX_PLIES) {
        let is_plain = shown.len() >= MIN_PLIES && leads(&position, opponent);
        if is_plain || position.play(mv).is_err() {
            break;
        }
        shown.push(mv);
    }
    shown
}

/// Tells a line that has been played to the end of the game: `Orange answers d4, then e3 d3. Now …`
pub(super) fn told(line: &[Move], game: &Game, facing: Facing) -> Vec<String> {
    let [reply, rest @ ..] = line else { return Vec::new() };
    let (end, opponent) = (game.position(), game.mover(game.moves().len() - line.len()));
    let (solver, name) = (end.leading_opponent(opponent), facing.colour(opponent));
    let then =
        if rest.is_empty() { String::new() } else { format!(", then {}", words::moves(rest)) };
    let steps = |player| words::count(end.steps_to_go(player).into(), "step");
    let race =
        format!("{name} has {} to go and you have {}", steps(opponent), end.steps_to_go(solver));
    let [theirs, own] = [opponent, solver].map(|player| end.walls_left(player));
    let walls = words::count(theirs.into(), "wall");
    let reason = match end.winner() {
        Some(winner) => format!("{} is home.", facing.colour(winner)),
        None if !leads(end, opponent) && end.is_race() => {
            format!("{race}, but a jump turns the race.")
        }
        None if !leads(end, opponent) && theirs == 0 => {
            format!("{race}, which is too small a lead.")
        }
        None if !leads(end, opponent) => format!("{race}, but {name} holds {walls} to your {own}."),
        None if own == 0 => format!("{race}, and no wall."),
        None => format!("{race}."),
    };
    vec![format!("{name} answers {reply}{then}."), reason]
}

/// Whether the player would be home first if both only walked.
fn leads(position: &Position, player: Player) -> bool {
    let other = position.steps_to_go(position.leading_opponent(player));
    position.steps_to_go(player) < other + u8::from(position.turn() == player)
}
