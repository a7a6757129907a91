//! A whole profile in one file, and merging such a file into another profile.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use quoridor_persistence::{SaveError, is_intact, split, to_bytes};
use quoridor_text::count;

use super::{SaveState, Session};
use crate::facts::{Event, Fact};
use crate::past_game::Collection;
use crate::storage::{Edit, Entry, Series, Volume};
use crate::{Analysis, OnlineGames, PastGame, Table};

/// All that a profile holds, as the bytes of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Backup {
    /// The file.
    pub bytes: Vec<u8>,
    /// How many past games it has.
    pub games: usize,
    /// How many analyses it has.
    pub analyses: usize,
    /// What could not be read, and so is not in it. Tell the person.
    pub problems: Vec<String>,
}

impl Backup {
    /// Whether a file that starts with those bytes is a backup, though perhaps a damaged one.
    pub fn is_backup(bytes: &[u8]) -> bool {
        split(bytes).any(is_intact)
    }
}

/// What [`Session::restore`] has added.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Restored {
    /// How many past games are new, or have gained notes.
    pub games: usize,
    /// How many results of games and puzzles are new.
    pub results: usize,
    /// How many analyses are new, or have a later version.
    pub analyses: usize,
    /// How many seats in games on servers are new.
    pub online_games: usize,
    /// Whether the backup's game in progress is now the one here.
    pub has_game_in_progress: bool,
    /// Whether it is not, because another game is in progress here.
    pub leaves_game_in_progress: bool,
    /// What could not be read or stored. Tell the person.
    pub problems: Vec<String>,
}

/// A sentence or two.
impl fmt::Display for Restored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.games, "game"),
            (self.results, "result"),
            (self.analyses, "analysis"),
            (self.online_games, "online game"),
        ];
        let mut parts: Vec<_> = counts
            .into_iter()
            .filter(|it| it.0 > 0)
            .map(|(number, noun)| count(number, noun))
            .collect();
        parts.extend(self.has_game_in_progress.then(|| "the game in progress".to_owned()));
        match parts[..] {
            [] => f.write_str("Nothing was added.")?,
            _ => write!(f, "Restored: {}.", parts.join(", "))?,
        }
        if self.leaves_game_in_progress {
            f.write_str(
                " The game in progress here stays; finish it and restore again for the other.",
            )?;
        }
        Ok(())
    }
}

/// Why nothing of a file was restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The file is something else, or is damaged throughout.
    #[error("it is not a backup")]
    NotABackup,
    /// A later version of the program wrote it.
    #[error("the backup comes from a newer version")]
    Newer,
}

/// Moving to another device.
impl Session {
    /// Everything that the profile holds, also what the store has refused. It writes nothing.
    ///
    /// ```
    /// # use quoridor_rules::Player;
    /// # use quoridor_session::{NewGame, Session};
    /// # let open = || Session::in_memory(quoridor_bots::registry(), &["easy"]);
    /// let (mut old, mut new) = (open(), open());
    /// old.start(&NewGame::against("easy"), 7)?;
    /// old.resign(Player::One)?;
    /// assert_eq!(new.restore(&old.backup().bytes)?.games, 1);
    /// assert_eq!(new.tally("easy").losses, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn backup(&mut self) -> Backup {
        self.load_facts();
        let (games, analyses) = (self.past_games(), self.analyses());
        let recovery = self.recovery().map(ToString::to_string).into_iter().collect();
        let mut backup = Backup {
            bytes: Vec::new(),
            games: games.items.len(),
            analyses: analyses.items.len(),
            problems: [recovery, self.problems.clone(), games.problems, analyses.problems].concat(),
        };
        let entries = (self.facts.all().iter().cloned().map(Entry::Fact))
            .chain(self.unfinished().map(|table| Entry::Unfinished(Box::new(table.clone()))))
            .chain(
                (self.online != OnlineGames::default()).then(|| Entry::Online(self.online.clone())),
            )
            .chain(analyses.items.into_iter().map(Entry::Analysis))
            .chain(games.items.into_iter().map(Entry::Game))
            .chain([Entry::End]);
        for entry in entries {
            match to_bytes(&entry) {
                Ok(bytes) => backup.bytes.extend(bytes),
                Err(why) => backup.problems.push(why.to_string()),
            }
        }
        backup
    }

    /// Merges a [backup](Self::backup) into this profile. It removes nothing, and a second time
    /// changes nothing.
    ///
    /// A game that was deleted here comes back, and its result still counts once. An analysis that
    /// has changed on both sides is kept twice. The backup's game in progress is taken if there is
    /// none here, or if it is the same game further on.
    ///
    /// # Errors
    /// If the file is no backup, or that of a newer version.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<Restored, RestoreError> {
        let volume = Volume::decode(bytes, 0);
        let fault = volume.fault();
        if volume.is_of_newer_format {
            return Err(RestoreError::Newer);
        } else if volume.entries.is_empty() && fault.is_some() {
            return Err(RestoreError::NotABackup);
        }
        let mut facts = BTreeSet::new();
        let mut games = Vec::new();
        let mut analyses = Vec::new();
        let (mut unfinished, mut online) = (None, None);
        for entry in volume.entries {
            match entry {
                Entry::Fact(fact) => _ = facts.insert(fact),
                Entry::Game(game) => games.push(game),
                Entry::Analysis(analysis) => analyses.push(analysis),
                Entry::Unfinished(table) => unfinished = Some(*table),
                Entry::Online(games) => online = Some(games),
                Entry::End | Entry::Format2(_) => {}
            }
        }

        let mut restored = Restored::default();
        restored.problems.extend(fault.map(|it| format!("the backup {it}; the rest was restored")));
        // A failure shows again below.
        let _ = self.save();
        let steps = [
            self.restore_facts(&facts, &mut restored),
            self.restore_analyses(analyses, &mut restored),
            self.restore_games(games, unfinished, &mut restored),
            online.map_or(Ok(()), |games| self.restore_online_games(&games, &mut restored)),
        ];
        if let Some(why) = steps.into_iter().find_map(Result::err) {
            restored.problems.insert(0, format!("not everything could be stored: {why}"));
        }
        Ok(restored)
    }

    fn restore_facts(
        &mut self,
        facts: &BTreeSet<Fact>,
        restored: &mut Restored,
    ) -> Result<(), SaveError> {
        self.load_facts();
        restored.problems.extend_from_slice(&self.problems);
        let new: Vec<_> = facts.difference(self.facts.all()).cloned().collect();
        let stored = self.store_facts(&new);
        let is_result = |fact: &&Fact| {
            matches!(fact.event, Event::Result(_) | Event::Puzzle { .. } | Event::Carried(_))
        };
        restored.results =
            new.iter().filter(is_result).filter(|fact| self.facts.all().contains(fact)).count();
        stored
    }

    fn restore_online_games(
        &mut self,
        theirs: &OnlineGames,
        restored: &mut Restored,
    ) -> Result<(), SaveError> {
        let before = self.online.open().count();
        self.change_online_games(|ours| ours.merge(theirs))?;
        restored.online_games = self.online.open().count().saturating_sub(before);
        Ok(())
    }

    fn restore_analyses(
        &mut self,
        analyses: Vec<Analysis>,
        restored: &mut Restored,
    ) -> Result<(), SaveError> {
        let own = self.analyses();
        restored.problems.extend(own.problems);
        let mut outdated: HashSet<_> = own.items.iter().map(Analysis::version).collect();
        let mut new = Analysis::latest([own.items, analyses].concat());
        new.retain(|analysis| !outdated.remove(&analysis.version()));

        let mut unstored = &new[..];
        let stored = self.append(Series::Analyses, &mut unstored, Entry::Analysis);
        restored.analyses = new.len() - unstored.len();
        stored?;
        if outdated.is_empty() {
            return Ok(());
        }
        self.volumes(Series::Analyses).edit(|entry| match entry {
            Entry::Analysis(old) if outdated.contains(&old.version()) => Edit::Remove,
            _ => Edit::Keep,
        })
    }

    fn restore_games(
        &mut self,
        games: Vec<PastGame>,
        unfinished: Option<Table>,
        restored: &mut Restored,
    ) -> Result<(), SaveError> {
        let own = self.past_games();
        restored.problems.extend(own.problems);
        let mut collection = Collection::new(own.items);
        collection.add_distinct(games);
        let mut unstored = collection.new_games();
        let stored = self.store_collection(&collection, &mut unstored);
        restored.games =
            collection.changed_games().len() + collection.new_games().len() - unstored.len();
        stored?;
        self.restore_game_in_progress(unfinished, collection.games(), restored)
    }

    fn restore_game_in_progress(
        &mut self,
        theirs: Option<Table>,
        past_games: &[PastGame],
        restored: &mut Restored,
    ) -> Result<(), SaveError> {
        let finished = || past_games.iter().map(PastGame::table);
        let ours = &mut self.save.sitting.unfinished;
        let before = ours.clone();
        ours.take_if(|ours| finished().any(|table| goes_on_from(table, ours)));

        let has_ended = |table: &Table| {
            finished().any(|it| it.id == table.id)
                || self.facts.all().iter().any(|fact| fact.game() == table.id)
        };
        if let Some(theirs) = theirs.filter(|table| table.id.is_some() && !has_ended(table)) {
            match ours {
                Some(ours) if goes_on_from(ours, &theirs) => {}
                Some(ours) if !goes_on_from(&theirs, ours) => {
                    restored.leaves_game_in_progress = true;
                }
                _ => {
                    *ours = Some(theirs);
                    restored.has_game_in_progress = true;
                }
            }
        }
        if *ours == before {
            return Ok(());
        }
        self.save_state = SaveState::Changed;
        self.save()
    }
}

/// Whether the two are one game, and `later` has all the moves of `earlier`.
fn goes_on_from(later: &Table, earlier: &Table) -> bool {
    later.id == earlier.id && later.game().moves().starts_with(earlier.game().moves())
}
