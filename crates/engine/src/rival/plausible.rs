//! Which moves a person might make.

use quoridor_bot_api::Random;
use quoridor_rules::{Game, Move, Position, Race, Square};

use super::skill::Skill;

/// A move that is made without looking ahead: mostly a step, now and then a wall that lengthens the
/// leading opponent's route.
pub(super) fn hasty_move(game: &Game, skill: Skill, random: &mut Random) -> Move {
    let position = game.position();
    let draw = random.below(1000) as u32;
    let is_idle = draw < skill.idle_walls;
    if draw < skill.idle_walls + skill.good_walls {
        let route = position.route(position.leading_opponent(position.turn()));
        let in_the_way = (position.legal_walls() & route.cutting_walls()).iter().map(Move::Wall);
        let suits = |&wall: &Move| {
            let (own, theirs) = detours(position, wall);
            if is_idle { theirs > 0 && own == theirs } else { theirs > own }
        };
        if let Some(wall) = random.pick(in_the_way.filter(suits).collect::<Vec<_>>()) {
            return wall;
        }
    }
    step(game, random)
}

/// A step along a shortest route. Where there is a choice, it is to a new square.
pub(super) fn step(game: &Game, random: &mut Random) -> Move {
    let position = game.position();
    let steps = position.shortest_steps().iter().map(Move::Pawn);
    let onward: Vec<_> = steps.clone().filter(|&step| !returns(game, step)).collect();
    let stuck = || position.legal_moves().iter().next().unwrap_or(Move::Pass);
    random.pick(onward).or_else(|| random.pick(steps)).unwrap_or_else(stuck)
}

/// The step that wins soonest, if the game is decided for the mover.
pub(super) fn winning_run(position: &Position) -> Option<Square> {
    if position.decided() != Some(position.turn()) {
        return None;
    }
    Race::solve(position.grid()).best_moves(position).iter().next()
}

/// Whether the move takes the pawn towards home, or lengthens the leading opponent's route by more
/// than the mover's own.
pub(super) fn has_plain_purpose(position: &Position, mv: Move) -> bool {
    let mover = position.turn();
    if !matches!(mv, Move::Wall(_)) {
        return position.after(mv).steps_to_go(mover) < position.steps_to_go(mover);
    }
    let (own, theirs) = detours(position, mv);
    theirs > own
}

/// The steps that a wall adds for the mover, and for the leading opponent.
fn detours(position: &Position, wall: Move) -> (u8, u8) {
    let (mover, after) = (position.turn(), position.after(wall));
    let detour = |player| after.steps_to_go(player) - position.steps_to_go(player);
    (detour(mover), detour(position.leading_opponent(mover)))
}

/// Whether the pawn would go back to a square that it has left, and get no nearer home by it.
pub(super) fn is_shuffle(game: &Game, mv: Move) -> bool {
    returns(game, mv) && !has_plain_purpose(game.position(), mv)
}

/// Whether the mover's pawn has stood on the move's square since the last wall was placed.
fn returns(game: &Game, mv: Move) -> bool {
    let now = game.position();
    let mut since_last_wall = game.positions().filter(|earlier| earlier.walls() == now.walls());
    since_last_wall.any(|earlier| Move::Pawn(earlier.pawn(now.turn())) == mv)
}
