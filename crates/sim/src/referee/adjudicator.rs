//! Ending games whose result is known, or that will never have one.

use std::collections::HashMap;

use quoridor_rules::{Position, Race};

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
        if let Some(winner) =
            position.sure_winner().or_else(|| position.decided_with(&mut self.race))
        {
            return Some(Ending::Decided(winner));
        }
        let occurrences = self.occurrences.entry(*position).or_default();
        *occurrences += 1;
        (*occurrences == REPETITIONS).then_some(Ending::Repetition)
    }
}
