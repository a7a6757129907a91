//! Keeping the seats of games on servers, and those games once they have ended.

use std::io;

use quoridor_persistence::{Format, LoadError, SaveError, from_bytes, set_aside, to_bytes};
use quoridor_records::Record;

use super::Session;
use crate::past_game::Collection;
use crate::storage::FORMAT;
use crate::{OnlineGames, PastGame};

const FILE: &str = "online.bin";

/// How often a write is tried while other windows get in before it.
const TRIES: usize = 20;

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
        let store = self.vault.store();
        for _ in 0..TRIES {
            let old = store.read(FILE).map_err(SaveError::store)?;
            let mut games = match old.as_deref().map(|bytes| (bytes, from_bytes(bytes))) {
                None => OnlineGames::default(),
                Some((_, Ok(Ok(games)))) => games,
                Some((_, Err(why))) => return Err(SaveError::store(io::Error::other(why))),
                Some((damaged, Ok(Err(_)))) => {
                    set_aside(store, damaged).map_err(SaveError::store)?;
                    self.online.clone()
                }
            };
            change(&mut games);
            let new = to_bytes(&games)?;
            if old.as_ref() == Some(&new)
                || store.replace(FILE, old.as_deref(), &new).map_err(SaveError::store)?
            {
                self.online = games;
                return Ok(());
            }
        }
        Err(SaveError::store(io::Error::other(format!(
            "{FILE} keeps being changed from elsewhere"
        ))))
    }

    /// Adds a game that has ended elsewhere to the past games, unless it is there, and gives it as it
    /// is kept. It does not count in the statistics.
    ///
    /// # Errors
    /// If the game has no result, or the store refuses.
    pub fn keep_finished_game(&mut self, record: &Record) -> Result<PastGame, SaveError> {
        let game =
            PastGame::from_record(record).map_err(|why| SaveError::store(io::Error::other(why)))?;
        let mut collection = Collection::new(self.past_games().items);
        let kept = collection.add(game).1.clone();
        self.store_collection(&collection, &mut collection.new_games())?;
        Ok(kept)
    }

    /// Reads them, or says why it cannot.
    pub(super) fn load_online_games(&mut self) -> Result<(), String> {
        let fault = match self.vault.store().read(FILE).map_err(LoadError::Store) {
            Ok(None) => return Ok(()),
            Ok(Some(bytes)) => match from_bytes(&bytes) {
                Ok(Ok(games)) => {
                    self.online = games;
                    return Ok(());
                }
                Ok(Err(damage)) => damage.to_string(),
                Err(why) => why.to_string(),
            },
            Err(why) => why.to_string(),
        };
        Err(format!("the file {FILE} cannot be read ({fault}), so games with friends are left out"))
    }
}
