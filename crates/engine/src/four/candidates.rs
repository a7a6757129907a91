//! The moves that the tree considers.

use std::cmp::Reverse;

use quoridor_rules::{Move, Player, Position, Wall, WallSet};

use crate::search::winning_step;

/// How many walls are considered in one position.
const WALLS: usize = 8;

/// The pawn moves and the most harmful walls, from the likeliest to be best. There is always one.
pub(super) fn of(position: &Position) -> Vec<Move> {
    if let Some(home) = winning_step(position) {
        return vec![home];
    }
    let (mover, legal) = (position.turn(), position.legal_moves());
    let distances = position.grid().distances(position.goal(mover));
    let mut steps: Vec<_> = legal.pawn_moves().iter().collect();
    steps.sort_by_key(|&to| distances.get(to));
    let mut steps = steps.into_iter().map(Move::Pawn);

    let walls = harmful_walls(position, legal.walls()).into_iter().take(WALLS).map(Move::Wall);
    let moves: Vec<_> = steps.next().into_iter().chain(walls).chain(steps).collect();
    if moves.is_empty() { legal.iter().collect() } else { moves }
}

/// The walls that lengthen some opponent's route, from the best. Harm counts for more the nearer
/// its victim is to home.
fn harmful_walls(position: &Position, legal: WallSet) -> Vec<Wall> {
    let mut worths = [(0, false); Wall::COUNT];
    for player in position.players().filter(|_| !legal.is_empty()) {
        let (route, pawn, goal) =
            (position.route(player), position.pawn(player), position.goal(player));
        for wall in route.cutting_walls() & legal {
            let steps = position.grid().with_wall(wall).distance(pawn, goal);
            let detour = i32::from(steps.map_or(0, |steps| steps - route.steps()));
            let harm = 1000 * detour / (i32::from(route.steps()) + 2);
            let (worth, harms_another) = &mut worths[wall.index()];
            *worth += if player == position.turn() { -harm } else { harm };
            *harms_another |= player != position.turn() && detour > 0;
        }
    }
    let mut walls: Vec<_> = legal.iter().filter(|wall| worths[wall.index()].1).collect();
    walls.sort_by_key(|wall| Reverse(worths[wall.index()].0));
    walls
}

/// The steps that a legal wall adds for a player.
pub(super) fn detour(position: &Position, player: Player, wall: Wall) -> u8 {
    position.after(wall.into()).steps_to_go(player) - position.steps_to_go(player)
}
