//! Listing, changing and deleting past games.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};

use quoridor_persistence::SaveError;

use super::{Change, Listing, SaveState, Session};
use crate::PastGame;
use crate::limits::MAX_VOLUMES;
use crate::past_game::Collection;
use crate::storage::{Edit, Entry, Series};

/// Past games. They lie beside the save, and are read from the store when they are asked for.
impl Session {
    /// Reads every finished game.
    pub fn past_games(&mut self) -> Listing<PastGame> {
        self.newest_games(MAX_VOLUMES)
    }

    /// Reads the games of that many volumes, and those that are in none yet.
    pub(super) fn newest_games(&mut self, volumes: u32) -> Listing<PastGame> {
        let mut games = Vec::<PastGame>::new();
        let mut places = HashMap::new();
        let mut add = |game: PastGame| match places.entry(game.key) {
            Vacant(place) => {
                place.insert(games.len());
                games.push(game);
            }
            Occupied(place) => match games[*place.get()].merged(&game) {
                Some(merged) => games[*place.get()] = merged,
                None => games.push(game),
            },
        };
        let problems = self.volumes(Series::Games).newest(volumes).read(|entry| {
            if let Entry::Game(game) = entry {
                add(game);
            }
        });
        self.save.sitting.unfiled_games.iter().cloned().for_each(&mut add);
        for game in self.changed_games() {
            match places.get(&game.key) {
                Some(&place) => games[place] = game.clone(),
                None => games.push(game.clone()),
            }
        }
        // Unlike a sort in place, this needs no room for a copy of the games.
        games.sort_by_cached_key(|game| game.ended);
        Listing { items: games, problems }
    }

    /// The [last finished game](Self::last_finished), with any notes that it has gained since.
    pub fn last_past_game(&mut self) -> Option<PastGame> {
        let last = self.save.sitting.finished.clone()?;
        let changed = self.changed_games().find(|game| game.key == last.key).cloned();
        let stored = changed.or_else(|| {
            self.volumes(Series::Games).find(|entry| match entry {
                Entry::Game(game) if game.key == last.key => Some(game),
                _ => None,
            })
        });
        stored.or(Some(last))
    }

    /// Keeps `new`, which is the past game `old` with other [notes](PastGame::with_record) or a
    /// [review](PastGame::with_review).
    pub fn update_past_game(&mut self, old: &PastGame, new: &PastGame) {
        let is_same =
            |it: &mut Change| matches!(it, Change::Game { new, .. } if new.key == old.key);
        let old = match self.changes.extract_if(.., is_same).next() {
            Some(Change::Game { old, .. }) => old,
            _ => old.clone(),
        };
        self.add_change(Change::Game { old, new: new.clone() });
    }

    /// Deletes one of the [past games](Self::past_games). Its result stays, and so do the statistics
    /// and the ratings.
    ///
    /// # Errors
    /// If the store refuses, or a file of games cannot be read. The game may then be there still.
    pub fn delete_past_game(&mut self, game: &PastGame) -> Result<(), SaveError> {
        let deleted = self.volumes(Series::Games).edit(|entry| match entry {
            Entry::Game(stored) if stored.key == game.key => Edit::Remove,
            _ => Edit::Keep,
        });
        deleted.and(self.forget_games(|other| other.key == game.key))
    }

    /// Deletes all past games, also those that are damaged. Statistics and ratings stay.
    ///
    /// # Errors
    /// If the store refuses. Some games may then be there still.
    pub fn delete_past_games(&mut self) -> Result<(), SaveError> {
        // An older save needs its games to explain its counts, so it is migrated first if it can be.
        let _ = self.save();
        let deleted = self.volumes(Series::Games).clear();
        deleted.and(self.forget_games(|_| true))
    }

    /// Writes what a collection of the past games has gained, and says how many new games are stored.
    pub(super) fn store_collection(
        &mut self,
        collection: &Collection,
    ) -> (usize, Result<(), SaveError>) {
        if let Err(why) = self.store_changed_games(collection) {
            return (0, Err(why));
        }
        self.append(Series::Games, collection.new_games().iter().cloned().map(Entry::Game))
    }

    pub(super) fn store_changed_games(&mut self, collection: &Collection) -> Result<(), SaveError> {
        let mut unwritten: HashMap<_, _> =
            collection.changed_games().map(|it| (it.key, it)).collect();
        if !unwritten.is_empty() {
            let changed = unwritten.clone();
            self.volumes(Series::Games).edit(|entry| {
                let Entry::Game(stored) = entry else { return Edit::Keep };
                let Some(&new) = changed.get(&stored.key) else { return Edit::Keep };
                unwritten.remove(&stored.key);
                Edit::Replace(Entry::Game(new.clone()))
            })?;
        }
        // These are games that still wait in the save.
        self.append(Series::Games, unwritten.into_values().cloned().map(Entry::Game)).1
    }

    fn changed_games(&self) -> impl Iterator<Item = &PastGame> {
        self.changes.iter().filter_map(|change| match change {
            Change::Game { new, .. } => Some(new),
            _ => None,
        })
    }

    /// Takes deleted games out of the save, and out of what is yet to be written.
    fn forget_games(&mut self, is_deleted: impl Fn(&PastGame) -> bool) -> Result<(), SaveError> {
        self.changes.retain(|it| !matches!(it, Change::Game { new, .. } if is_deleted(new)));
        let sitting = &mut self.save.sitting;
        let in_save = sitting.unfiled_games.iter().take(self.games_in_save);
        self.games_in_save = in_save.filter(|game| !is_deleted(game)).count();
        let unfiled = sitting.unfiled_games.extract_if(.., |game| is_deleted(game)).count();
        if sitting.finished.take_if(|game| is_deleted(game)).is_some() || unfiled > 0 {
            self.save_state = SaveState::Changed;
        }
        self.save()
    }
}
