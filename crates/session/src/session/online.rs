//! Keeping the seats of games on servers, and those games once they have ended.

use std::io;

use quoridor_persistence::{Format, LoadError, SaveError, from_bytes, set_aside, to_bytes};
use quoridor_records::Record;

use super::Session;
use crate::error::Invalid;
use crate::past_game::Collection;
use crate::storage::{FORMAT, update};
use crate::{OnlineGames, PastGame};

const FILE: &str = "online.bin";

/// A game that has just ended is looked for in so many volumes. If an older one has it too, the two
/// have one key, and are read as one game.
const SEARCHED_VOLUMES: u32 = 2;

impl Format for OnlineGames {
    const VERSION: u32 = FORMAT;
}

/// Games on servers. Any window may change them, whichever has the game in progress.
impl Session {
    /// The person's seats in games on servers.
    pub fn online_games(&self) -> &OnlineGames {
        &self.online
    }

    /// Makes a change to them, on top of what other windows have changed, and saves it at once.
    ///
    /// # Errors
    /// If the store refuses. The change then lasts until the next [`refresh`](Self::refresh).
    pub fn change_online_games(
        &mut self,
        change: impl Fn(&mut OnlineGames),
    ) -> Result<(), SaveError> {
        change(&mut self.online);
        let mut games = OnlineGames::default();
        update(self.vault.store(), FILE, |store, old| {
            games = match old.map(from_bytes).transpose().map_err(io::Error::other)? {
                None => OnlineGames::default(),
                Some(Ok(games)) => games,
                Some(Err(_)) => {
                    set_aside(store, old.unwrap_or_default())?;
                    self.online.clone()
                }
            };
            change(&mut games);
            to_bytes(&games).map(Some)
        })?;
        self.online = games;
        Ok(())
    }

    /// Adds a game that has ended elsewhere to the past games, unless it is there, and gives it as it
    /// is kept. It does not count in the statistics.
    ///
    /// # Errors
    /// If the game has no result, or the store refuses.
    pub fn keep_finished_game(&mut self, record: &Record) -> Result<PastGame, SaveError> {
        let game = PastGame::from_record(record).map_err(io::Error::other)?;
        let mut collection = Collection::new(self.newest_games(SEARCHED_VOLUMES).items);
        let kept = collection.add(game).1.clone();
        self.store_collection(&collection).1.and(Ok(kept))
    }

    /// Reads them, or says why it cannot.
    pub(super) fn load_online_games(&mut self) -> Result<(), String> {
        let mut load = || -> Result<(), Invalid> {
            if let Some(bytes) = self.vault.store().read(FILE).map_err(LoadError::Store)? {
                self.online = from_bytes(&bytes)??;
            }
            Ok(())
        };
        load().map_err(|why| {
            format!("the file {FILE} cannot be read ({why}), so games with friends are left out")
        })
    }
}
