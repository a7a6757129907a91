//! Fixed opponents. Every baseline depends on how they play, so they must never change.
//!
//! They take only the legal moves and the pieces from the rules, and measure distances with a
//! flood fill of their own: a fault in the pathfinding weakens the bots under test, not them.

use std::cmp::Reverse;

use quoridor_bot_api::{Bot, BotError, Context, Registry, Report};
use quoridor_rules::{Move, Orientation, Player, Position, Square, Wall};

/// Scores count half steps.
const STEP: i32 = 2;
const WALL_IN_HAND: i32 = 1;
const WIN: i32 = 1000;

/// How many of its most promising moves the planner tries against a reply.
const PLANNED_MOVES: usize = 5;

/// Adds three opponents of fixed strength, which share no code with any other bot:
///
/// | name | how it plays |
/// |---|---|
/// | `runner` | Follows a shortest route and places no walls. |
/// | `blocker` | Runs, unless a wall gains at least two steps. |
/// | `planner` | Tries the blocker's five best moves, each against the blocker's reply. |
///
/// A bot that has one of those names keeps it.
pub fn register_yardsticks(registry: &mut Registry) {
    use Yardstick::{Blocker, Planner, Runner};
    for (name, yardstick) in [("runner", Runner), ("blocker", Blocker), ("planner", Planner)] {
        if registry.names().all(|known| known != name) {
            registry.register(name, move |_| Ok(Box::new(yardstick)));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Yardstick {
    Runner,
    Blocker,
    Planner,
}

impl Bot for Yardstick {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        let mut moves = scored_moves(position, *self != Self::Runner);
        context.random().shuffle(&mut moves);
        moves.sort_by_key(|&(_, score)| Reverse(score));
        if *self == Self::Planner {
            moves.truncate(PLANNED_MOVES);
            moves.sort_by_cached_key(|&(mv, _)| {
                let replies = scored_moves(&position.after(mv), true);
                replies.into_iter().map(|(_, score)| score).max()
            });
        }
        let best =
            moves.first().map(|&(mv, _)| mv).or_else(|| position.legal_moves().iter().next());
        best.map(Report::new).ok_or(BotError::GameOver)
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

/// The pawn moves, and if wanted the walls that delay the next player, each with the mover's lead
/// over that player after it.
fn scored_moves(position: &Position, with_walls: bool) -> Vec<(Move, i32)> {
    let me = position.turn();
    let opponent = me.next(position.player_count());
    let board = position.walls().iter().fold(Board::empty(position.size().get()), Board::with);
    let goal = |player: Player| position.goal(player).iter().map(bit).sum();
    let my_goal = goal(me);
    let their_goal = goal(opponent);
    let theirs = board.distance(position.pawn(opponent), their_goal);
    let spare_walls = i32::from(position.walls_left(me)) - i32::from(position.walls_left(opponent));
    let lead = |mine, theirs| STEP * (theirs - mine) + WALL_IN_HAND * spare_walls;

    let legal = position.legal_moves();
    let steps = legal.pawn_moves().iter().map(|to| match board.distance(to, my_goal) {
        0 => (Move::Pawn(to), WIN),
        mine => (Move::Pawn(to), lead(mine, theirs)),
    });
    let walls = legal.walls().iter().take_while(|_| with_walls).filter_map(|wall| {
        let board = board.with(wall);
        let delayed = board.distance(position.pawn(opponent), their_goal);
        if delayed <= theirs {
            return None;
        }
        let mine = board.distance(position.pawn(me), my_goal);
        Some((Move::Wall(wall), lead(mine, delayed) - WALL_IN_HAND))
    });
    steps.chain(walls).collect()
}

/// The squares from which a step up, or right, is open: a bit each, nine to a rank.
#[derive(Clone, Copy)]
struct Board {
    up: u128,
    right: u128,
}

impl Board {
    fn empty(size: u8) -> Self {
        let area =
            |files: u8, ranks: u8| (0..ranks).map(|rank| ((1 << files) - 1) << (9 * rank)).sum();
        Self { up: area(size, size - 1), right: area(size - 1, size) }
    }

    fn with(self, wall: Wall) -> Self {
        let corner = bit(wall.square());
        match wall.orientation() {
            Orientation::Horizontal => Self { up: self.up & !(corner | corner << 1), ..self },
            Orientation::Vertical => Self { right: self.right & !(corner | corner << 9), ..self },
        }
    }

    fn distance(self, from: Square, goal: u128) -> i32 {
        let mut reached = bit(from);
        let mut steps = 0;
        while reached & goal == 0 && steps < 81 {
            let vertical = (reached & self.up) << 9 | (reached >> 9) & self.up;
            let horizontal = (reached & self.right) << 1 | (reached >> 1) & self.right;
            reached |= vertical | horizontal;
            steps += 1;
        }
        steps
    }
}

fn bit(square: Square) -> u128 {
    1 << (9 * square.rank() + square.file())
}
