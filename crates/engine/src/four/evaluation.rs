//! Each player's chance of winning a game of four.
//!
//! A player's *need* is its steps to go, with what the others' walls are likely to add. The chances
//! are a softmax of the needs, which is flatter the more walls are in hand and the longer the way.

use quoridor_rules::{Player, Position};

use super::trust::{FULL_TRUST, Trust};
use crate::checkered::CheckeredGrid;
use crate::routes::{Routes, goal_of};

/// The chances of all players add up to this.
pub(super) const CERTAIN: u32 = 1 << 12;

/// Needs are counted in this part of a step.
const STEP: i32 = 256;

/// What a wall in its own hand takes from a player's need.
const WALL: i32 = 60;

/// The lead that doubles a player's odds: at least, for each step that the leader has to go, and
/// with many walls in hand.
const DOUBLING: i32 = 100;
const DOUBLING_PER_STEP: i32 = 25;
const DOUBLING_FOR_WALLS: i32 = 300;

pub(super) fn chances(position: &Position, trust: Trust) -> [u32; 4] {
    let grid = CheckeredGrid::new(position.grid());
    // Walls count only as far as their holder is trusted to use them.
    let walls = Player::ALL.map(|it| i32::from(position.walls_left(it)) * trust[it.index()] as i32);
    let (all_walls, mut nearest) = (walls.iter().sum(), u8::MAX);
    let needs = Player::ALL.map(|player| {
        let (routes, own_walls) = (Routes::new(position, &grid, player), walls[player.index()]);
        nearest = nearest.min(routes.steps);
        let plies_to_wait = (4 + player.index() - position.turn().index()) as i32 % 4;
        let hindrance =
            saturated(exposure(position, &grid, player, &routes), all_walls - own_walls, 3);
        STEP * i32::from(routes.steps) + STEP * plies_to_wait / 4 + hindrance
            - WALL * own_walls / FULL_TRUST as i32
    });
    let doubling = DOUBLING
        + DOUBLING_PER_STEP * i32::from(nearest)
        + saturated(DOUBLING_FOR_WALLS, all_walls, 4);
    let least = needs.into_iter().min().unwrap_or(0);
    let odds = needs.map(|need| halved(need - least, doubling));
    let total: u32 = odds.iter().sum();
    odds.map(|odds| odds * CERTAIN / total)
}

/// What any number of walls would add to a player's need: the longest detour that one can force, and
/// a little for each place where one would hurt and for how far off the rest of the goal lies.
fn exposure(position: &Position, grid: &CheckeredGrid, player: Player, routes: &Routes) -> i32 {
    let (legal, [_, closing]) = (position.open_slots(), position.grid().slots_touching());
    let (pawn, goal) = (position.pawn(player), goal_of(position, player));
    let walls = (routes.across & closing & legal).iter();
    let longest = walls.filter_map(|wall| grid.with_wall(wall).distance(pawn, goal)).max();
    let places = (routes.lengthening & legal).len() as i32;
    let detour = i32::from(longest.map_or(0, |steps| steps - routes.steps)).max(places.min(1));
    let slack = i32::from(routes.furthest - routes.steps);
    STEP * detour.min(6) + STEP / 4 * places.min(8) + STEP / 16 * slack.min(12)
}

/// A share of `most` that grows with the trusted walls, and is a half at `half` of them.
const fn saturated(most: i32, walls: i32, half: i32) -> i32 {
    most * walls / (walls + half * FULL_TRUST as i32)
}

/// `CERTAIN` times `2^(-gap / halving)`, with straight lines between the powers of two.
fn halved(gap: i32, halving: i32) -> u32 {
    let whole = CERTAIN >> (gap / halving).min(31);
    whole - whole * (gap % halving) as u32 / (2 * halving as u32)
}
