//! A quick proof that a pawn wins by walking one shortest route.
//!
//! A lead in steps is no proof: the other pawn may jump the leader, or stand in its way. So the
//! leader walks while a set holds every square that the other pawn could be on. Each time that pawn
//! could block the next square, the case is proved on its own.

use crate::movegen::{destinations, jumps};
use crate::{Grid, Player, Position, Square, SquareSet};

/// How many blocks in a row a proof follows.
const MAX_BLOCKS: u8 = 3;

impl Position {
    /// A number of plies within which the player is sure to win a [decided](Position::decided)
    /// game. It is hundreds of times as fast as solving the race, but gives `None` for some close
    /// ones as well as for any game that is not decided for that player. A later version may prove
    /// more of them, or in fewer plies.
    ///
    /// ```
    /// # use quoridor_rules::{Player, Position};
    /// let position: Position = "// a7 i5 / 3 0 / 2".parse()?;
    /// assert_eq!(position.sure_win(Player::One), Some(4));
    /// assert_eq!(position.sure_win(Player::Two), None);
    /// # Ok::<(), quoridor_rules::PositionError>(())
    /// ```
    #[inline]
    pub fn sure_win(&self, player: Player) -> Option<u16> {
        if !self.is_unopposed(player) {
            return None;
        }
        let other = player.next(self.players);
        let proof =
            Proof { grid: self.grid(), goal: self.goal(player), other_goal: self.goal(other) };
        proof.run(self.pawn(player), self.pawn(other), self.turn == other, MAX_BLOCKS)
    }

    /// The player who has a [sure win](Self::sure_win), if either has.
    #[inline]
    pub fn sure_winner(&self) -> Option<Player> {
        self.players().find(|&player| self.sure_win(player).is_some())
    }

    /// The mover's step towards home, in a game that has a [sure winner](Self::sure_winner).
    pub fn sure_step(&self) -> Option<Square> {
        self.sure_winner()?;
        let steps = self.shortest_steps();
        (steps & self.route(self.turn).squares()).iter().chain(steps).next()
    }
}

struct Proof<'a> {
    grid: &'a Grid,
    goal: SquareSet,
    other_goal: SquareSet,
}

impl Proof<'_> {
    /// The most plies that the runner needs, if it is sure to get home first.
    fn run(
        &self,
        mut runner: Square,
        other: Square,
        mut others_turn: bool,
        blocks: u8,
    ) -> Option<u16> {
        let (mut could_be, mut plies, mut longest) = (SquareSet::from(other), 0, 0);
        for next in self.grid.route(runner, self.goal)?.path().skip(1) {
            if others_turn {
                could_be = self.advance(could_be, runner)?;
                plies += 1;
            }
            plies += 1;
            if could_be.contains(next) {
                longest = longest.max(plies + self.get_past(runner, next, blocks)?);
                could_be.remove(next);
                if could_be.is_empty() {
                    return Some(longest);
                }
            }
            runner = next;
            others_turn = true;
        }
        Some(longest.max(plies))
    }

    /// Where the other pawn could be after one more move, unless that could be home.
    #[inline]
    fn advance(&self, could_be: SquareSet, runner: Square) -> Option<SquareSet> {
        let mut next = self.grid.neighbours(could_be);
        if next.contains(runner) {
            next.remove(runner);
            for from in self.grid.neighbours(runner.into()) & could_be {
                next |= jumps(self.grid, from, runner.into());
            }
        }
        (next & self.other_goal).is_empty().then_some(next)
    }

    /// The plies that remain after the runner's best move while its route is blocked.
    fn get_past(&self, runner: Square, blocker: Square, blocks: u8) -> Option<u16> {
        let moves = destinations(self.grid, runner, blocker.into());
        let best = self.grid.nearest(moves, self.goal)?.0.iter().next()?;
        self.run(best, blocker, true, blocks.checked_sub(1)?)
    }
}
