//! Past games in the store: `games-1.bin`, `games-2.bin` and so on, called *volumes*.
//!
//! New games go into the last volume, so a write takes no longer as games pile up. A volume that
//! cannot be read is left as it is.

use std::io;

use quoridor_persistence::{SaveError, Store, from_bytes, to_bytes};

use crate::PastGame;
use crate::limits::MAX_VOLUMES;
use crate::save::Volume;

/// A volume is full with this many games, or with about this many bytes.
const MAX_GAMES: usize = 100;
const MAX_BYTES: usize = 256 << 10;

/// Games are added only if this much room stays free, for the save of the game in progress. A store
/// cannot say how much it has, so that much is written under this name, and emptied afterwards.
const SPARE_BYTES: usize = 32 << 10;
const SPARE: &str = "spare.bin";

pub(crate) struct Volumes<'a> {
    store: &'a mut dyn Store,
    /// The number of the last volume that is known of.
    count: u32,
}

impl<'a> Volumes<'a> {
    /// The volumes, of which the save knows `count`. After a crash there may be more.
    pub(crate) fn new(store: &'a mut dyn Store, mut count: u32) -> Self {
        while count < MAX_VOLUMES && matches!(store.read(&file_name(count + 1)), Ok(Some(_))) {
            count += 1;
        }
        Self { store, count }
    }

    pub(crate) fn count(&self) -> u32 {
        self.count
    }

    /// The games from that volume on, and why any volume could not be read.
    pub(crate) fn read_from(&mut self, first: u32) -> (Vec<PastGame>, Vec<String>) {
        let mut games = Vec::new();
        let mut problems = Vec::new();
        for number in first.max(1)..=self.count {
            let bytes = self.store.read(&file_name(number)).map_err(|why| why.to_string());
            match bytes.and_then(|bytes| decode(bytes.as_deref())) {
                Ok(volume) => games.extend(volume.games),
                Err(why) => problems.push(format!("{} cannot be read: {why}", file_name(number))),
            }
        }
        (games, problems)
    }

    /// Adds games, and takes from the list each one that is stored.
    pub(crate) fn append(&mut self, games: &mut Vec<PastGame>) -> Result<(), SaveError> {
        if games.is_empty() {
            return Ok(());
        }
        let appended = self.resize_spare(SPARE_BYTES).and_then(|()| self.fill_volumes(games));
        let emptied = self.resize_spare(0);
        appended.and(emptied)
    }

    /// Removes one game that equals this one, if there is any.
    pub(crate) fn remove(&mut self, game: &PastGame) -> Result<(), SaveError> {
        for number in (1..=self.count).rev() {
            let old = self.store.read(&file_name(number)).map_err(SaveError::store)?;
            let Ok(mut volume) = decode(old.as_deref()) else { continue };
            if let Some(index) = volume.games.iter().position(|stored| stored == game) {
                volume.games.remove(index);
                return self.replace(&file_name(number), old.as_deref(), &to_bytes(&volume)?);
            }
        }
        Ok(())
    }

    /// Empties every volume, also those that cannot be read.
    pub(crate) fn clear(&mut self) -> Result<(), SaveError> {
        let empty = to_bytes(&Volume::default())?;
        for number in 1..=self.count {
            let old = self.store.read(&file_name(number)).map_err(SaveError::store)?;
            if old.as_ref().is_some_and(|old| *old != empty) {
                self.replace(&file_name(number), old.as_deref(), &empty)?;
            }
        }
        Ok(())
    }

    fn fill_volumes(&mut self, games: &mut Vec<PastGame>) -> Result<(), SaveError> {
        for number in self.count.max(1)..=MAX_VOLUMES {
            let old = self.store.read(&file_name(number)).map_err(SaveError::store)?;
            let Ok(mut volume) = decode(old.as_deref()) else { continue };
            let mut bytes = old.as_ref().map_or(0, Vec::len);
            let mut taken = 0;
            while taken < games.len() && volume.games.len() < MAX_GAMES && bytes < MAX_BYTES {
                bytes += max_size(&games[taken]);
                volume.games.push(games[taken].clone());
                taken += 1;
            }
            if taken > 0 {
                self.replace(&file_name(number), old.as_deref(), &to_bytes(&volume)?)?;
                self.count = number;
                games.drain(..taken);
            }
            if games.is_empty() {
                return Ok(());
            }
        }
        Err(SaveError::store(io::Error::other(format!(
            "all {MAX_VOLUMES} files of games are used"
        ))))
    }

    fn resize_spare(&mut self, length: usize) -> Result<(), SaveError> {
        let old = self.store.read(SPARE).map_err(SaveError::store)?;
        if old.as_ref().map_or(0, Vec::len) == length {
            return Ok(());
        }
        self.replace(SPARE, old.as_deref(), &vec![0; length])
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> Result<(), SaveError> {
        if self.store.replace(name, old, new).map_err(SaveError::store)? {
            Ok(())
        } else {
            Err(SaveError::Conflict)
        }
    }
}

fn file_name(number: u32) -> String {
    format!("games-{number}.bin")
}

/// Decodes a volume. One that is missing counts as empty.
fn decode(bytes: Option<&[u8]>) -> Result<Volume, String> {
    let Some(bytes) = bytes else { return Ok(Volume::default()) };
    from_bytes(bytes).map_err(|why| why.to_string())?.map_err(|damage| damage.to_string())
}

/// An upper bound on the bytes that a game takes in a volume.
fn max_size(game: &PastGame) -> usize {
    1200 + 5 * game.table.game.moves().len() + game.record().map_or(0, str::len)
}
