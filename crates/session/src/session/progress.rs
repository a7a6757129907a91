//! Statistics, ratings and settings.

use super::Session;
use crate::facts::{Event, GameResult};
use crate::{NewGame, PastGame, Rating, Table, Tally, TrainingLog};

/// Statistics, ratings and settings.
impl Session {
    /// What that game did to the person's rating, if it is part of it.
    pub fn rating_change(&self, game: &PastGame) -> Option<i32> {
        game.table().rival_elo()?;
        self.facts.standing().rating_changes.get(&GameResult::of(game)?).copied()
    }

    /// Whether that game was also finished on another device. Only its first result counts.
    pub fn is_finished_twice(&self, table: &Table) -> bool {
        table.id.is_some_and(|id| self.facts.standing().finished_twice.contains(&id))
    }

    /// The person's rating, from [rated games](NewGame::rated).
    pub fn rating(&self) -> &Rating {
        &self.facts.standing().rating
    }

    /// The person's rating from puzzles. It starts at their rating from games.
    pub fn puzzle_rating(&self) -> Rating {
        let first = || Rating::starting_at(self.rating().value());
        self.facts.standing().puzzle_rating.clone().unwrap_or_else(first)
    }

    /// Whether the puzzle of that number has been tried.
    pub fn has_tried_puzzle(&self, number: u32) -> bool {
        self.facts.standing().puzzles_tried.contains(&number)
    }

    /// Takes the first try at a puzzle into the [puzzle rating](Self::puzzle_rating). A later try
    /// is [practice](Self::add_practice). `number` is the puzzle's id, and `rating` is how hard the puzzle is.
    pub fn add_puzzle_result(&mut self, number: u32, rating: u32, is_solved: bool) {
        if self.has_tried_puzzle(number) {
            return self.add_practice(number, is_solved);
        }
        let own_rating = self.rating().value();
        self.add_event(Event::Puzzle { id: number, rating, is_solved, own_rating });
    }

    /// Notes a try at an exercise in the [training](Self::training). It changes no rating.
    pub fn add_practice(&mut self, number: u32, is_solved: bool) {
        self.add_event(Event::Practice { id: number, is_solved });
    }

    /// Notes which exercise [waits](TrainingLog::waiting) for the person.
    pub fn set_waiting_exercise(&mut self, number: Option<u32>) {
        if self.training().waiting() != number {
            self.add_event(Event::Waiting(number));
        }
    }

    /// The person's tries at exercises.
    pub fn training(&self) -> &TrainingLog {
        &self.facts.standing().training
    }

    /// The person's results against that level.
    pub fn tally(&self, level: &str) -> Tally {
        self.facts.standing().tallies.get(level).copied().unwrap_or_default()
    }

    /// Sets every tally to zero. The results that they held stay out of the statistics, also on a device
    /// that restores a backup of this one. Any others still count, as will an unfinished game.
    pub fn reset_statistics(&mut self) {
        /// So many keep a fact far smaller than a volume.
        const IDS_IN_A_FACT: usize = 1000;
        for ids in self.facts.standing().tallied.clone().chunks(IDS_IN_A_FACT) {
            self.add_event(Event::Reset(ids.to_vec()));
        }
    }

    /// The seats, size and walls of the last game that did not go on from a given position.
    pub fn last_choices(&self) -> Option<&NewGame> {
        self.save.sitting.choices.as_ref()
    }

    /// Whether hints are on. They are off until they are turned on.
    pub fn hints(&self) -> bool {
        self.facts.standing().hints
    }

    /// Turns hints on or off, for this game and later ones.
    pub fn set_hints(&mut self, on: bool) {
        if self.hints() != on {
            self.add_event(Event::Hints(on));
        }
    }
}
