//! Races, solved by working backwards from the finish.

use std::fmt;

use crate::movegen::{destinations, jumps};
use crate::{Grid, Move, Player, PlayerCount, Position, Square, SquareSet};

/// The exact result of every race on one layout of walls: two pawns, and no wall ever placed again.
///
/// ```
/// # use quoridor_rules::{Position, Race, RaceOutcome};
/// // Both have eight steps to go, but the opener is jumped on the way.
/// let position: Position = "// e1 e9 / 0 0 / 1".parse()?;
/// let race = Race::solve(position.grid());
/// assert_eq!(race.outcome(&position), Some(RaceOutcome::Loss { plies: 16 }));
/// # Ok::<(), quoridor_rules::PositionError>(())
/// ```
#[derive(Clone)]
pub struct Race {
    grid: Grid,
    /// The plies to the end for each [`State`]: odd if the mover wins, even if it loses.
    plies: Vec<u16>,
}

/// How a race ends for the player to move, when the winner hurries and the loser holds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RaceOutcome {
    /// The mover gets home first.
    Win {
        /// The plies until then.
        plies: u16,
    },
    /// The opponent gets home first.
    Loss {
        /// The plies until then.
        plies: u16,
    },
    /// Neither can force a win.
    Draw,
}

const UNSOLVED: u16 = u16::MAX;
const STATES: usize = 2 * Square::COUNT * Square::COUNT;

#[derive(Clone, Copy)]
struct State {
    turn: Player,
    mover: Square,
    opponent: Square,
}

impl State {
    const fn index(self) -> usize {
        (self.turn.index() * Square::COUNT + self.mover.index()) * Square::COUNT
            + self.opponent.index()
    }
}

impl Race {
    /// Solves all races between the walls of a grid, in a fraction of a millisecond.
    pub fn solve(grid: &Grid) -> Self {
        let goal = |player: Player| grid.side(PlayerCount::Two.goals()[player.index()]);
        let mut steps = [SquareSet::EMPTY; Square::COUNT];
        for square in grid.squares() {
            steps[square.index()] = grid.neighbours(square.into());
        }
        let mut plies = vec![UNSOLVED; STATES];
        // The moves of each state that are not yet known to lose; 0 until first needed.
        let mut open_moves = vec![0_u8; STATES];
        let mut queue = Vec::with_capacity(STATES);
        for turn in PlayerCount::Two.players() {
            for opponent in goal(turn.next(PlayerCount::Two)) {
                for mover in grid.squares() - goal(turn) - opponent.into() {
                    let lost = State { turn, mover, opponent };
                    plies[lost.index()] = 0;
                    queue.push(lost);
                }
            }
        }

        let mut next = 0;
        while let Some(&state) = queue.get(next) {
            next += 1;
            let (turn, length) = (state.turn.next(PlayerCount::Two), plies[state.index()]);
            for mover in origins(grid, &steps, state.opponent, state.mover) - goal(turn) {
                let earlier = State { turn, mover, opponent: state.mover };
                if plies[earlier.index()] != UNSOLVED {
                    continue;
                }
                if length % 2 == 1 {
                    // This move loses. The earlier state is lost once all of its moves do.
                    let left = &mut open_moves[earlier.index()];
                    if *left == 0 {
                        *left = destinations(grid, mover, earlier.opponent.into()).len() as u8;
                    }
                    *left -= 1;
                    if *left > 0 {
                        continue;
                    }
                }
                plies[earlier.index()] = length + 1;
                queue.push(earlier);
            }
        }
        Self { grid: *grid, plies }
    }

    /// The layout that this solves.
    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The result if nobody places another wall. `None` for four players, or another layout.
    pub fn outcome(&self, position: &Position) -> Option<RaceOutcome> {
        if position.player_count() != PlayerCount::Two || *position.grid() != self.grid {
            return None;
        }
        let turn = position.turn();
        if position.winner() == Some(turn) {
            return Some(RaceOutcome::Win { plies: 0 });
        }
        let (mover, opponent) = (position.pawn(turn), position.pawn(turn.next(PlayerCount::Two)));
        Some(match self.plies[State { turn, mover, opponent }.index()] {
            UNSOLVED => RaceOutcome::Draw,
            plies if plies % 2 == 1 => RaceOutcome::Win { plies },
            plies => RaceOutcome::Loss { plies },
        })
    }

    /// The pawn moves that keep the [outcome](Race::outcome), its length included.
    pub fn best_moves(&self, position: &Position) -> SquareSet {
        let wanted = match self.outcome(position) {
            None => return SquareSet::EMPTY,
            Some(RaceOutcome::Draw) => RaceOutcome::Draw,
            Some(RaceOutcome::Win { plies }) => {
                RaceOutcome::Loss { plies: plies.saturating_sub(1) }
            }
            Some(RaceOutcome::Loss { plies }) => {
                RaceOutcome::Win { plies: plies.saturating_sub(1) }
            }
        };
        let keeps = |&to: &Square| self.outcome(&position.after(Move::Pawn(to))) == Some(wanted);
        position.pawn_moves().iter().filter(keeps).collect()
    }
}

/// The squares from which a pawn can have come to `to`, with the other pawn on `other`.
#[inline]
fn origins(
    grid: &Grid,
    steps: &[SquareSet; Square::COUNT],
    to: Square,
    other: Square,
) -> SquareSet {
    let near = steps[to.index()];
    if !near.contains(other) {
        return near;
    }
    let jumped = |&from: &Square| jumps(grid, from, other.into()).contains(to);
    (near - other.into()) | steps[other.index()].iter().filter(jumped).collect()
}

impl fmt::Debug for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Race").field("grid", &self.grid).finish_non_exhaustive()
    }
}

impl Position {
    /// Whether this is a race: two players, neither with a wall left.
    #[inline]
    pub fn is_race(&self) -> bool {
        self.players == PlayerCount::Two && self.walls_left == [0; 4]
    }

    /// The player, of two, who wins by running alone while the other has no wall to stop it.
    /// `None` while the game is open, and once it is over.
    ///
    /// ```
    /// # use quoridor_rules::{Player, Position};
    /// assert_eq!("// a7 i5 / 3 0 / 2".parse::<Position>()?.decided(), Some(Player::One));
    /// assert_eq!("// a7 i5 / 3 1 / 2".parse::<Position>()?.decided(), None);
    /// # Ok::<(), quoridor_rules::PositionError>(())
    /// ```
    pub fn decided(&self) -> Option<Player> {
        self.decided_with(&mut None)
    }

    /// [`decided`](Self::decided) for a series of positions. `race` keeps the last layout of walls
    /// that was solved, so that it is not solved again.
    pub fn decided_with(&self, race: &mut Option<Race>) -> Option<Player> {
        let unopposed = |player: &Player| self.is_unopposed(*player);
        self.players().find(unopposed)?;
        race.take_if(|race| race.grid() != self.grid());
        let winner = match race.get_or_insert_with(|| Race::solve(self.grid())).outcome(self)? {
            RaceOutcome::Win { .. } => self.turn,
            RaceOutcome::Loss { .. } => self.turn.next(self.players),
            RaceOutcome::Draw => return None,
        };
        Some(winner).filter(unopposed)
    }

    /// Whether a game of two goes on in which nobody can place a wall against that player.
    #[inline]
    pub(crate) fn is_unopposed(&self, player: Player) -> bool {
        self.players == PlayerCount::Two
            && self.winner.is_none()
            && self.walls_left(player.next(self.players)) == 0
    }
}
