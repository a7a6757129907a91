//! Plays a game to its end with quick, plausible moves.

use quoridor_bot_api::{Context, Random};
use quoridor_rules::{DistanceMap, Move, Player, PlayerCount, Position, SquareSet, Wall, WallSet};

use crate::budget::Budget;

/// The reward for winning at once.
pub(super) const WIN_REWARD: u64 = 1 << 12;

/// A game that has not ended after this many plies is won by nobody.
const MAX_PLIES: u64 = 300;

/// An opponent with no more steps to go than this is worth a wall for any gain.
const NEAR_HOME: u8 = 2;

/// The least gain in steps for which a wall is placed against anyone else.
const WORTH_A_WALL: i32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Ending {
    winner: Option<Player>,
    plies: u64,
}

impl Ending {
    /// The ending as seen from one ply earlier.
    pub(super) const fn delayed(self) -> Self {
        Self { plies: self.plies + 1, ..self }
    }

    /// A fast win is worth a little more than a slow one, and a slow loss than a fast one.
    pub(super) fn reward(self, player: Player) -> u64 {
        let plies = self.plies.min(MAX_PLIES);
        if self.winner == Some(player) { WIN_REWARD - 2 * plies } else { plies / 2 }
    }
}

/// How the game ends, or `None` if the budget runs out first.
pub(super) fn finish(
    position: Position,
    budget: &mut Budget,
    context: &mut Context<'_>,
) -> Option<Ending> {
    let mut playout = Playout::new(position);
    let mut plies = 0;
    while playout.position.winner().is_none() && plies < MAX_PLIES {
        if !budget.take_node(|| context.should_stop()) {
            return None;
        }
        playout.play(context.random());
        plies += 1;
    }
    Some(Ending { winner: playout.position.winner(), plies })
}

/// A position, with each player's distances from home.
struct Playout {
    position: Position,
    distances: [DistanceMap; 4],
}

impl Playout {
    fn new(position: Position) -> Self {
        let distances = Player::ALL.map(|player| position.grid().distances(position.goal(player)));
        Self { position, distances }
    }

    fn play(&mut self, random: &mut Random) {
        if let Some(wall) = self.wall(random) {
            *self = Self::new(self.position.after(wall.into()));
        } else if let Some(to) = random.pick(self.best_steps()) {
            self.position.play_unchecked(to.into());
        } else {
            let mv = random.pick(self.position.legal_moves()).unwrap_or(Move::Pass);
            *self = Self::new(self.position.after(mv));
        }
    }

    fn steps(&self, player: Player) -> u8 {
        self.distances[player.index()].get(self.position.pawn(player)).unwrap_or(0)
    }

    fn best_steps(&self) -> SquareSet {
        let (moves, distances) =
            (self.position.pawn_moves(), &self.distances[self.position.turn().index()]);
        let fewest = moves.iter().map(|to| distances.get(to)).min();
        moves.iter().filter(|&to| Some(distances.get(to)) == fewest).collect()
    }

    /// A wall against the leading opponent, if it is ahead and one costs it enough. The nearer it
    /// is to winning, the less is enough.
    fn wall(&self, random: &mut Random) -> Option<Wall> {
        let (position, mover) = (&self.position, self.position.turn());
        if position.walls_left(mover) == 0 || self.steps(mover) == 1 {
            return None;
        }
        // As `Position::leading_opponent`, but from the distances that are already known.
        let next = |player: &Player| Some(player.next(PlayerCount::Four));
        let opponents = std::iter::successors(next(&mover), next).take(3);
        let leader = opponents.min_by_key(|&player| self.steps(player))?;
        let enough = match self.steps(leader) {
            1 => 1,
            steps if steps >= self.steps(mover) => return None,
            ..=NEAR_HOME => 1 + random.below(2) as i32,
            _ => WORTH_A_WALL + random.below(2) as i32,
        };

        let detour = |player: Player, wall| {
            let steps = position
                .grid()
                .with_wall(wall)
                .distance(position.pawn(player), position.goal(player));
            i32::from(steps.map_or(0, |steps| steps - self.steps(player)))
        };
        let (mut most, mut best) = (enough, WallSet::EMPTY);
        for wall in position.route(leader).cutting_walls() & position.legal_walls() {
            let theirs = detour(leader, wall);
            if theirs < most {
                continue;
            }
            let gain = if self.steps(leader) == 1 { theirs } else { theirs - detour(mover, wall) };
            if gain > most {
                most = gain;
                best = WallSet::EMPTY;
            }
            if gain == most {
                best.insert(wall);
            }
        }
        random.pick(best)
    }
}
