//! The session: one profile, open in one window.

mod analyses;
mod backup;
mod clocks;
mod import;
mod levels;
mod loading;
mod online;
mod past_games;
mod playing;
mod progress;
mod restore;
mod saving;

use std::time::{Duration, SystemTime};

use quoridor_bot_api::{Level, Registry};
use quoridor_persistence::{LoadError, MemoryStore, SaveError, Store, Vault};

pub use self::backup::Backup;
pub use self::import::{Import, Owner};
pub use self::restore::{RestoreError, Restored};
use self::saving::{Change, SaveState};
use crate::OnlineGames;
use crate::date::since_1970;
use crate::facts::Facts;
use crate::storage::{Save, Series, Volumes};

/// The *profile* of one person or one group: the unfinished game, the past ones, statistics, ratings,
/// analyses and settings.
///
/// Every change is saved before its method returns, unless [autosave](Self::set_autosave) is off.
/// A store that refuses does not stop play: show [`save_error`](Self::save_error), and the next
/// change tries again. What others write to the store shows only after a [`refresh`](Self::refresh).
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
    vault: Vault<Save>,
    save: Save,
    save_state: SaveState,
    /// How many of the unfiled games, from the first, are in the store's save.
    games_in_save: usize,
    /// How many volumes of games an older save has counted, until they are written anew.
    old_volumes: Option<u32>,
    facts: Facts,
    /// Why some facts could not be read.
    problems: Vec<String>,
    /// What has yet to be written, besides the save.
    changes: Vec<Change>,
    /// The volume in which an entry was last replaced. The next change is likely to be there too.
    last_edited_volume: u32,
    save_error: Option<SaveError>,
    /// Why finished games could not be moved from the save to their volumes.
    filing_error: Option<SaveError>,
    autosave: bool,
    has_pending_changes: bool,
    registry: Registry,
    /// The levels of fixed strength, whose games count in the statistics.
    levels: Vec<Level>,
    /// The level of adjustable strength, which plays the rated games.
    rival: Option<Level>,
    clock: Option<fn() -> SystemTime>,
    is_game_open: bool,
    /// When the mover's clock began to run, while it runs.
    clock_since: Option<Duration>,
    online: OnlineGames,
}

/// Things that a [`Session`] has read from its store.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing<T> {
    /// All that could be read, the oldest first. What has no date comes before the rest.
    pub items: Vec<T>,
    /// Why some are missing from the list. Tell the person.
    pub problems: Vec<String>,
}

/// Opening.
impl Session {
    /// Loads what `store` holds, and writes nothing. Seats name their bots in `registry`; games
    /// against the bots named in `levels` count in the statistics, and the last of those is the
    /// [analyst](Self::analyst). [`with_levels`](Self::with_levels) can say more about them.
    ///
    /// # Errors
    /// If the save cannot be read, or is that of a newer version.
    pub fn open(
        store: impl Store + 'static,
        registry: Registry,
        levels: &[&str],
    ) -> Result<Self, LoadError> {
        let (vault, save) = Vault::open(store)?;
        let mut levels: Vec<_> = levels.iter().map(|name| Level::new(name)).collect();
        let strongest = levels.pop().map(Level::with_analysis);
        levels.extend(strongest);
        let mut session = Self {
            vault,
            save: Save::default(),
            save_state: SaveState::Saved,
            games_in_save: 0,
            old_volumes: None,
            facts: Facts::default(),
            problems: Vec::new(),
            changes: Vec::new(),
            last_edited_volume: 0,
            save_error: None,
            filing_error: None,
            autosave: true,
            has_pending_changes: false,
            registry,
            levels,
            rival: None,
            clock: None,
            is_game_open: false,
            clock_since: None,
            online: OnlineGames::default(),
        };
        session.adopt(save);
        session.load_facts();
        Ok(session)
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
        let (rivals, levels): (Vec<_>, _) =
            levels.into_iter().partition(|it| it.elo_range().is_some());
        Self { levels, rival: rivals.into_iter().next(), ..self }
    }

    /// Gives the session a clock, such as `SystemTime::now`. Without one, past games have no date.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> SystemTime) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// The time since 1970, if there is a clock and it shows a time that has a date.
    pub fn now(&self) -> Option<Duration> {
        since_1970(self.clock?())
    }

    fn volumes(&mut self, series: Series) -> Volumes<'_> {
        let at_least = self.old_volumes.filter(|_| series == Series::Games).unwrap_or(0);
        Volumes::new(self.vault.store(), series, at_least)
    }
}
