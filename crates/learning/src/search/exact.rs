//! The positions that need no network.

use quoridor_rules::{Player, PlayerCount, Position, Race, RaceOutcome, SquareSet};

/// Judges the positions of one tree.
#[derive(Debug, Default)]
pub(super) struct Solver {
    /// The layout of walls that was solved last.
    race: Option<Race>,
}

impl Solver {
    /// The mover's result with best play, if the game is over or walls can no longer change it.
    #[inline]
    pub(super) fn value(&mut self, position: &Position) -> Option<f32> {
        let for_mover = |winner| if winner == position.turn() { 1.0 } else { -1.0 };
        if let Some(winner) = position.winner().or_else(|| position.sure_winner()) {
            return Some(for_mover(winner));
        }
        if position.is_race() {
            return Some(match self.race(position).outcome(position)? {
                RaceOutcome::Win { .. } => 1.0,
                RaceOutcome::Loss { .. } => -1.0,
                _ => 0.0,
            });
        }
        // Solving takes as long as hundreds of simulations, so it is not tried for one who is far behind.
        let may_run_home = |runner: Player| {
            let other = runner.next(PlayerCount::Two);
            position.walls_left(other) == 0
                && position.steps_to_go(runner) <= position.steps_to_go(other) + 1
        };
        position
            .players()
            .any(may_run_home)
            .then(|| position.decided_with(&mut self.race))?
            .map(for_mover)
    }

    /// The best steps where there is a [value](Self::value). A winner must hurry, or it could wander
    /// among won positions for ever.
    pub(super) fn best_steps(&mut self, position: &Position) -> SquareSet {
        position
            .sure_step()
            .map_or_else(|| self.race(position).best_moves(position), SquareSet::from)
    }

    fn race(&mut self, position: &Position) -> &Race {
        self.race.take_if(|race| race.grid() != position.grid());
        self.race.get_or_insert_with(|| Race::solve(position.grid()))
    }
}
