//! Reading the store, also after another window has written to it, and what to do about damage.

use quoridor_persistence::{LoadError, Recovery, SaveError};

use super::{Change, SaveState, Session};
use crate::facts::Facts;
use crate::storage::{Entry, Save, Series};

/// Loading.
impl Session {
    /// Forgets whatever is unsaved and loads the store again. This is one way to recover from a
    /// [`SaveError::Conflict`]; [`refresh`](Self::refresh) is the other.
    ///
    /// # Errors
    /// If the save cannot be read, or is that of a newer version. The session is then as it was.
    pub fn reload(&mut self) -> Result<(), LoadError> {
        let save = self.vault.reload()?;
        self.changes.clear();
        self.has_pending_changes = false;
        self.adopt(save);
        self.load_facts();
        Ok(())
    }

    /// Takes up what other windows have written to the store, and keeps what is unsaved here.
    ///
    /// The one thing that two windows cannot both have is the game in progress. If the other has
    /// played, its game stands.
    ///
    /// # Errors
    /// If the save cannot be read, or is that of a newer version.
    pub fn refresh(&mut self) -> Result<(), LoadError> {
        let has_failed = self.save_error.is_some();
        let keeps_game = self.save_state == SaveState::Changed
            && !matches!(self.save(), Err(SaveError::Conflict));
        if !keeps_game {
            let save = self.vault.reload()?;
            let mut games = self.unsaved_games().to_vec();
            let mut facts = std::mem::take(&mut self.save.sitting.unfiled_facts);
            self.adopt(save);

            let sitting = &mut self.save.sitting;
            games.retain(|game| !sitting.has_game(game.table.id));
            facts.retain(|fact| games.iter().any(|game| game.table.id == fact.game()));
            if !games.is_empty() {
                self.save_state = SaveState::Changed;
            }
            sitting.unfiled_games.extend(games);
            sitting.unfiled_facts.extend(facts);
            if self.save_state == SaveState::Changed || (has_failed && !self.changes.is_empty()) {
                let _ = self.save();
            }
        }
        self.load_facts();
        Ok(())
    }

    /// What was done about a damaged save on loading, if there was one. Tell the person.
    pub fn recovery(&self) -> Option<&Recovery> {
        self.vault.recovery()
    }

    /// Why some results could not be read, and so are missing from the statistics and the ratings.
    /// Tell the person.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    /// Gives up what cannot be read, so that it is no longer reported: damaged bytes move to files of
    /// their own, and files that have gone are no longer missed. A [restore](Self::restore) can bring
    /// back what they held.
    ///
    /// # Errors
    /// If the store refuses.
    pub fn repair(&mut self) -> Result<(), SaveError> {
        let mut repaired = self.save();
        for series in Series::ALL {
            repaired = repaired.and(self.volumes(series).repair());
        }
        if self.load_online_games().is_err() {
            repaired = repaired.and(self.change_online_games(|_| ()));
        }
        self.load_facts();
        repaired
    }

    /// Takes the save that the vault has just read, in place of this session's.
    pub(super) fn adopt(&mut self, save: Option<Save>) {
        let before = std::mem::replace(&mut self.save, save.unwrap_or_default());
        if before.sitting.unfinished != self.save.sitting.unfinished {
            self.restart_clock();
        }
        self.save_error = None;
        self.games_in_save = self.save.sitting.unfiled_games.len();
        self.old_volumes = self.save.old_counts.as_ref().map(|counts| counts.volumes);
        let is_outdated = self.old_volumes.is_some() || self.recovery().is_some();
        self.save_state = if is_outdated { SaveState::Outdated } else { SaveState::Saved };
        if let Some(counts) = self.save.old_counts.take() {
            let games = self.past_games().items;
            counts.migrate(&mut self.save.sitting, &games);
        }
    }

    pub(super) fn load_facts(&mut self) {
        let mut facts = self.save.sitting.unfiled_facts.clone();
        facts.extend(self.changes.iter().filter_map(Change::fact).cloned());
        self.problems = self.volumes(Series::Facts).read(|entry| {
            if let Entry::Fact(fact) = entry {
                facts.push(fact);
            }
        });
        let problem = self.load_online_games().err();
        self.problems.extend(problem);
        self.facts = Facts::default();
        self.facts.extend(facts);
    }
}
