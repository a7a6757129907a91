//! What is written when, and in which order.

use quoridor_persistence::SaveError;

use super::Session;
use crate::facts::{Event, Fact};
use crate::limits::{MAX_UNFILED_FACTS, MAX_UNFILED_GAMES};
use crate::storage::{Entry, Series};
use crate::{Analysis, PastGame};

/// How the store's save stands to the session's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SaveState {
    Saved,
    /// It has the same games, but is of an older format or was damaged.
    Outdated,
    /// A game has been started, played or ended since.
    Changed,
}

/// A change that does not touch the game in progress. It goes straight to a volume, so that it cannot
/// clash with a window in which that game is being played.
#[derive(Clone, Debug)]
pub(super) enum Change {
    Fact(Fact),
    Analysis(Analysis),
    Game { old: PastGame, new: PastGame },
}

impl Change {
    pub(super) fn fact(&self) -> Option<&Fact> {
        if let Self::Fact(fact) = self { Some(fact) } else { None }
    }
}

/// Saving.
impl Session {
    /// Saves now: with autosave off, to repair the store after a [`recovery`](Self::recovery), or as
    /// another try after a [`save_error`](Self::save_error).
    ///
    /// # Errors
    /// If the store refuses, or another session has changed the game in progress. The same error
    /// waits in [`save_error`](Self::save_error).
    pub fn save(&mut self) -> Result<(), SaveError> {
        self.has_pending_changes = false;
        let saved = self.save_sitting().and(self.write_changes());
        self.save_error = saved.clone().err().inspect(|error| tracing::warn!(%error, "not saved"));
        saved
    }

    /// Turns saving after every change on or off; it starts on. While it is off, changes wait for
    /// [`save`](Self::save), so that a move can be shown before a slow store has it. Turning it on
    /// saves those that wait.
    pub fn set_autosave(&mut self, on: bool) {
        self.autosave = on;
        self.save_if_due();
    }

    /// [Claims](quoridor_persistence::Store::claim) the game in progress for this session, and says
    /// whether a [`refresh`](Self::refresh) is due.
    ///
    /// # Errors
    /// If another window is playing.
    pub fn claim(&mut self) -> std::io::Result<bool> {
        self.vault.store().claim()
    }

    /// Lets other windows play again.
    pub fn release(&mut self) {
        self.vault.store().release();
    }

    /// Whether a change waits for [`save`](Self::save), which happens only with autosave off.
    pub fn has_pending_changes(&self) -> bool {
        self.has_pending_changes
    }

    /// Why the latest change is not saved, if it is not.
    pub fn save_error(&self) -> Option<&SaveError> {
        self.save_error.as_ref()
    }

    /// Why finished games could not be written to the files of past games, as when storage runs out.
    /// The first 20 of them are kept in the save meanwhile, and each later save tries again.
    pub fn past_games_error(&self) -> Option<&SaveError> {
        self.filing_error.as_ref().filter(|_| !self.save.sitting.unfiled_games.is_empty())
    }

    /// Whether a game has been started, played or ended since the store last took a save.
    pub fn has_unsaved_moves(&self) -> bool {
        self.save_state == SaveState::Changed
    }

    /// The finished games that are only in memory, and would be lost on leaving. A
    /// [backup](Self::backup) has them.
    pub fn unsaved_games(&self) -> &[PastGame] {
        self.save.sitting.unfiled_games.get(self.games_in_save..).unwrap_or_default()
    }

    /// Notes a change to the game in progress.
    pub(super) fn mark_changed(&mut self) {
        self.save_state = SaveState::Changed;
        self.has_pending_changes = true;
        self.save_if_due();
    }

    pub(super) fn add_change(&mut self, change: Change) {
        self.changes.push(change);
        self.has_pending_changes = true;
        self.save_if_due();
    }

    /// Adds a fact that is not the end of a game.
    pub(super) fn add_event(&mut self, event: Event) {
        let fact = self.facts.add(event, self.now().unwrap_or_default());
        self.add_change(Change::Fact(fact));
    }

    /// Saves any pending change if autosave is on. A failure waits in `save_error`.
    fn save_if_due(&mut self) {
        if self.autosave && self.has_pending_changes {
            let _ = self.save();
        }
    }

    /// A finished game is safe in the save before it is filed, and leaves it only afterwards. After a
    /// crash it may be filed twice, and is read once.
    fn save_sitting(&mut self) -> Result<(), SaveError> {
        if self.save.sitting.unfiled_facts.len() > MAX_UNFILED_FACTS {
            self.file_facts()?;
        }
        if self.save_state != SaveState::Saved {
            self.write_sitting()?;
        }
        if self.old_volumes.is_some() {
            // A volume that stays in its old format is still read.
            let _ = self.volumes(Series::Games).migrate();
            self.old_volumes = None;
        }
        let unfiled = self.count_unfiled();
        self.filing_error = self.file_facts().and(self.file_games()).err();
        if self.count_unfiled() < unfiled {
            // This only tidies up: whatever the save still lists is safe twice.
            let _ = self.write_sitting();
        }
        Ok(())
    }

    fn write_sitting(&mut self) -> Result<(), SaveError> {
        self.vault.save(&self.save)?;
        self.save_state = SaveState::Saved;
        self.games_in_save = self.save.sitting.unfiled_games.len().min(MAX_UNFILED_GAMES);
        Ok(())
    }

    fn count_unfiled(&self) -> usize {
        self.save.sitting.unfiled_facts.len() + self.save.sitting.unfiled_games.len()
    }

    fn file_facts(&mut self) -> Result<(), SaveError> {
        let facts = self.save.sitting.unfiled_facts.clone();
        let (stored, filed) = self.append(Series::Facts, facts.into_iter().map(Entry::Fact));
        self.save.sitting.unfiled_facts.drain(..stored);
        filed
    }

    fn file_games(&mut self) -> Result<(), SaveError> {
        let games = self.save.sitting.unfiled_games.clone();
        let (stored, filed) = self.append(Series::Games, games.into_iter().map(Entry::Game));
        self.games_in_save = self.games_in_save.saturating_sub(stored);
        self.save.sitting.unfiled_games.drain(..stored);
        filed
    }

    /// Appends to a series of volumes, and says how many entries the store has taken. With nothing to
    /// add, it is not even read.
    pub(super) fn append(
        &mut self,
        series: Series,
        entries: impl IntoIterator<Item = Entry>,
    ) -> (usize, Result<(), SaveError>) {
        let mut entries = entries.into_iter().peekable();
        if entries.peek().is_none() {
            (0, Ok(()))
        } else {
            self.volumes(series).append(&mut entries)
        }
    }

    /// Writes the changes in their order, and keeps those that the store refuses for another try.
    fn write_changes(&mut self) -> Result<(), SaveError> {
        let mut written = Ok(());
        for change in std::mem::take(&mut self.changes) {
            if let Err(error) = self.write_change(&change) {
                written = written.and(Err(error));
                self.changes.push(change);
            }
        }
        written
    }

    fn write_change(&mut self, change: &Change) -> Result<(), SaveError> {
        match change {
            Change::Fact(fact) => self.append(Series::Facts, [Entry::Fact(fact.clone())]).1,
            Change::Analysis(new) => {
                let entry = Entry::Analysis(new.clone());
                self.replace_or_append(Series::Analyses, &entry, |stored| {
                    matches!(stored, Entry::Analysis(old) if new.includes(old))
                        .then(|| entry.clone())
                })
            }
            Change::Game { old, new } => {
                self.replace_or_append(Series::Games, &Entry::Game(new.clone()), |stored| {
                    let Entry::Game(stored) = stored else { return None };
                    if stored == old {
                        return Some(Entry::Game(new.clone()));
                    }
                    // Another window has changed the game too, and its notes stay.
                    (stored.key == new.key).then(|| new.merged(stored))?.map(Entry::Game)
                })
            }
        }
    }

    /// Replaces the entry for which `change` gives anything or, if there is none, adds `entry`.
    fn replace_or_append(
        &mut self,
        series: Series,
        entry: &Entry,
        change: impl FnMut(&Entry) -> Option<Entry>,
    ) -> Result<(), SaveError> {
        let likely = self.last_edited_volume;
        match self.volumes(series).replace_one(likely, change)? {
            Some(number) => self.last_edited_volume = number,
            None => self.append(series, [entry.clone()]).1?,
        }
        Ok(())
    }
}
