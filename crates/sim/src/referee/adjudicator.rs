//! Ending games whose result is known, or that will never have one.

use std::collections::HashMap;

use quoridor_rules::{Player, Position, Race, RaceOutcome};

use crate::played::{Ending, REPETITIONS};

/// Follows one game.
#[derive(Default)]
pub(super) struct Adjudicator {
    /// How often each position has occurred.
    occurrences: HashMap<Position, usize>,
    /// The last layout of walls that was solved. Solving takes far longer than a fast bot's move.
    race: Option<Race>,
}

impl Adjudicator {
    /// Takes the game's next position, and says whether the game ends there.
    pub(super) fn judge(&mut self, position: &Position) -> Option<Ending> {
        if let Some(winner) = self.decided(position) {
            return Some(Ending::Decided(winner));
        }
        let occurrences = self.occurrences.entry(*position).or_default();
        *occurrences += 1;
        (*occurrences == REPETITIONS).then_some(Ending::Repetition)
    }

    /// Gives the answer of [`Position::decided`], without solving the same walls twice.
    fn decided(&mut self, position: &Position) -> Option<Player> {
        if let Some(winner) = position.players().find(|&it| position.sure_win(it).is_some()) {
            return Some(winner);
        }
        let players = position.players();
        if players.len() != 2 || players.clone().all(|player| position.walls_left(player) > 0) {
            return None;
        }
        self.race.take_if(|race| race.grid() != position.grid());
        let race = self.race.get_or_insert_with(|| Race::solve(position.grid()));
        let mover = position.turn();
        let opponent = mover.next(position.player_count());
        match race.outcome(position)? {
            RaceOutcome::Win { .. } if position.walls_left(opponent) == 0 => Some(mover),
            RaceOutcome::Loss { .. } if position.walls_left(mover) == 0 => Some(opponent),
            _ => None,
        }
    }
}
