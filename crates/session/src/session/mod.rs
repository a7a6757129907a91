//! The session, and how it is opened and saved.

mod past_games;
mod playing;
mod progress;

use std::time::SystemTime;

use quoridor_bot_api::{Level, Registry};
use quoridor_persistence::{LoadError, MemoryStore, Recovery, SaveError, Store, Vault};

pub use self::past_games::{Import, PastGames};
use crate::levels::Levels;
use crate::limits::MAX_UNFILED;
use crate::state::State;

/// The games of one person or one group: the unfinished one, the past ones, statistics, ratings
/// and settings.
///
/// Every change is saved before its method returns, unless [autosave](Self::set_autosave) is off.
/// A store that refuses does not stop play: show [`save_error`](Self::save_error), and the next
/// change tries again. What others write to the store shows only after a [`reload`](Self::reload).
///
/// ```
/// # use quoridor_rules::Player;
/// # use quoridor_session::{NewGame, Session};
/// let mut session = Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// session.start(&NewGame::against("easy").with_first(Player::One), 7)?;
/// session.play("e2".parse()?)?;
/// session.resign(Player::One)?;
/// assert_eq!(session.tally("easy").losses, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Session {
    state: State,
    /// The state as this session last read it from the store or wrote it there.
    stored: State,
    vault: Vault<State>,
    save_error: Option<SaveError>,
    /// Why finished games could not be moved from the save to the files of past games.
    filing_error: Option<SaveError>,
    autosave: bool,
    has_pending_changes: bool,
    registry: Registry,
    levels: Levels,
    clock: Option<fn() -> SystemTime>,
}

/// Opening and saving.
impl Session {
    /// Loads what `store` holds, and writes nothing. Seats name their bots in `registry`; games
    /// against the bots named in `levels` count in the statistics, and the last of those is the
    /// [analyst](Self::analyst). [`with_levels`](Self::with_levels) can say more about them.
    ///
    /// # Errors
    /// If the store cannot be read, or holds the save of a newer version.
    pub fn open(
        store: impl Store + 'static,
        registry: Registry,
        levels: &[&str],
    ) -> Result<Self, LoadError> {
        let (vault, state) = Vault::open(store)?;
        let state: State = state.unwrap_or_default();
        Ok(Self {
            stored: state.clone(),
            state,
            vault,
            save_error: None,
            filing_error: None,
            autosave: true,
            has_pending_changes: false,
            registry,
            levels: Levels::named(levels),
            clock: None,
        })
    }

    /// An empty session whose saves go nowhere but to memory. See [`open`](Self::open).
    #[expect(clippy::missing_panics_doc, reason = "an empty store has nothing to refuse")]
    pub fn in_memory(registry: Registry, levels: &[&str]) -> Self {
        Self::open(MemoryStore::new(), registry, levels).expect("an empty store opens")
    }

    /// Replaces the levels with full descriptions. These also say which level is the
    /// [analyst](Self::analyst), and which is the *rival*: the bot of adjustable strength that plays
    /// [rated games](crate::NewGame::rated).
    #[must_use]
    pub fn with_levels(self, levels: impl IntoIterator<Item = Level>) -> Self {
        Self { levels: Levels::new(levels), ..self }
    }

    /// Gives the session a clock, such as `SystemTime::now`. Without one, past games have no date.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> SystemTime) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Forgets whatever is unsaved and loads the store again. This is one way to recover from a
    /// [`SaveError::Conflict`], when another window has written to the same store;
    /// [`merge`](Self::merge) is the other.
    ///
    /// # Errors
    /// If the store cannot be read, or holds the save of a newer version. The session is then as it
    /// was.
    pub fn reload(&mut self) -> Result<(), LoadError> {
        self.state = self.vault.reload()?.unwrap_or_default();
        self.stored = self.state.clone();
        self.save_error = None;
        self.has_pending_changes = false;
        Ok(())
    }

    /// Loads the store again, and keeps the unsaved changes that do not clash with what another
    /// window has written there.
    ///
    /// Unsaved moves and results stay if the other window has only changed hints or reset the
    /// statistics. If it has played too, its games stand and this session's are forgotten, so no
    /// game counts twice. What is kept is saved like any change.
    ///
    /// # Errors
    /// If the store cannot be read, or holds the save of a newer version. The session is then as it
    /// was.
    pub fn merge(&mut self) -> Result<(), LoadError> {
        let ours = self.state.clone();
        let base = self.stored.clone();
        self.reload()?;
        self.state.keep_changes(&base, ours);
        if self.state != self.stored {
            self.mark_changed();
        }
        Ok(())
    }

    /// Whether a game has been started, played or ended since the store last took a save.
    pub fn has_unsaved_games(&self) -> bool {
        !self.state.has_same_games(&self.stored)
    }

    /// Saves now: with autosave off, to repair the store after a [`recovery`](Self::recovery), or as
    /// another try after a [`save_error`](Self::save_error).
    ///
    /// # Errors
    /// If the store refuses, or another session has written to it. The same error waits in
    /// [`save_error`](Self::save_error).
    pub fn save(&mut self) -> Result<(), SaveError> {
        self.write_state()?;
        // A finished game is safe in the save before it is filed, and leaves it only afterwards.
        if self.file_finished_games() { self.write_state() } else { Ok(()) }
    }

    fn write_state(&mut self) -> Result<(), SaveError> {
        let saved =
            self.vault.save(&self.state).inspect_err(|error| tracing::warn!(%error, "not saved"));
        self.save_error = saved.clone().err();
        self.has_pending_changes = false;
        if saved.is_ok() {
            self.stored = self.state.clone();
            self.stored.unfiled.truncate(MAX_UNFILED);
        }
        saved
    }

    /// Turns saving after every change on or off; it starts on. While it is off, changes wait for
    /// [`save`](Self::save), so that a move can be shown before a slow store has it. Turning it on
    /// saves those that wait.
    pub fn set_autosave(&mut self, on: bool) {
        self.autosave = on;
        self.save_if_due();
    }

    /// Whether a change waits for [`save`](Self::save), which happens only with autosave off.
    pub fn has_pending_changes(&self) -> bool {
        self.has_pending_changes
    }

    fn mark_changed(&mut self) {
        self.has_pending_changes = true;
        self.save_if_due();
    }

    /// Saves any pending change if autosave is on. A failure waits in `save_error`.
    fn save_if_due(&mut self) {
        if self.autosave && self.has_pending_changes {
            let _ = self.save();
        }
    }

    /// Why the latest change is not saved, if it is not.
    pub fn save_error(&self) -> Option<&SaveError> {
        self.save_error.as_ref()
    }

    /// What was done about a damaged save on loading, if there was one. Tell the person.
    pub fn recovery(&self) -> Option<&Recovery> {
        self.vault.recovery()
    }
}
