//! Which moves a person might make.

use quoridor_bot_api::Random;
use quoridor_rules::{Game, Grid, Move, Position, Race, Square};

use super::skill::Skill;
use crate::search::winning_step;

/// Of a thousand hasty moves, at least so many are a wall if an opponent who leads has one, two or
/// three steps to go.
const ALARM: [u32; 3] = [970, 600, 400];

/// A move that is made without looking ahead: mostly a step, now and then a wall that lengthens the
/// leading opponent's route. The nearer that opponent is to winning, the likelier is the wall.
pub(super) fn hasty_move(game: &Game, skill: Skill, random: &mut Random) -> Move {
    let (position, mover) = (game.position(), game.position().turn());
    let leader = position.leading_opponent(mover);
    let is_last_chance = winning_step(&position.with_turn(leader)).is_some();
    let steps = if is_last_chance { 1 } else { position.steps_to_go(leader) };
    let is_behind = is_last_chance || steps < position.steps_to_go(mover);
    let alarm = ALARM.get(usize::from(steps) - 1).filter(|_| is_behind).copied();
    let is_careless = random.below(1000) < skill.carelessness as usize;

    if random.below(1000) < skill.walls.max(alarm.unwrap_or(0)) as usize {
        let in_the_way = position.legal_walls() & position.route(leader).cutting_walls();
        let gain = |wall: Move| {
            let (own, theirs) = detours(position, wall);
            let stops = || winning_step(&position.after(wall).with_turn(leader)).is_none();
            if is_last_chance { stops().then_some(theirs) } else { theirs.checked_sub(own + 1) }
        };
        let walls = in_the_way.iter().map(Move::Wall).filter_map(|it| Some((it, gain(it)?)));
        let mut walls: Vec<_> = walls.collect();
        // A careless player sees only that a wall is in the way, and misses those that close a gap.
        let least = walls.iter().map(|&(_, gain)| gain).min();
        walls.retain(|&(_, gain)| !is_careless || Some(gain) == least);
        if let Some((wall, _)) = random.pick(walls) {
            return wall;
        }
    }
    if is_careless { straight_on(game, skill, random) } else { step(game, random) }
}

/// A step to a new square that looks nearest home, wherever the walls may lead from there. A
/// beginner may also step aside for no good reason.
fn straight_on(game: &Game, skill: Skill, random: &mut Random) -> Move {
    let position = game.position();
    let is_new = |to: &Square| !returns(game, Move::Pawn(*to));
    let (bare, mover) = (Grid::new(position.size()), position.turn());
    let distance = |from| bare.distance(from, position.goal(mover));
    let is_onward = |to: &Square| distance(*to) <= distance(position.pawn(mover));
    let onward = position.pawn_moves().iter().filter(is_new).filter(is_onward).collect();
    let to = if random.below(1000) < skill.sidesteps as usize {
        random.pick(onward)
    } else {
        bare.nearest(onward, position.goal(mover)).and_then(|(squares, _)| random.pick(squares))
    };
    to.map_or_else(|| step(game, random), Move::Pawn)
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
