//! Merging a backup into a profile.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use quoridor_persistence::{SaveError, is_intact, split};
use quoridor_text::count;

use super::{SaveState, Session};
use crate::facts::{Event, Fact};
use crate::past_game::Collection;
use crate::storage::{Condition, Edit, Entry, Series, Volume};
use crate::{Analysis, OnlineGames, PastGame, Table};

/// About how much memory restoring takes for a game or an analysis, and for a fact, besides its bytes.
const ENTRY_MEMORY: usize = 1500;
const FACT_MEMORY: usize = 400;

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
    /// Merging it would take about that many bytes of memory, which the system does not give.
    #[error("there is not enough memory: merging it takes about {} MB more", .0.div_ceil(1_000_000))]
    OutOfMemory(usize),
}

impl Session {
    /// Merges a [backup](Self::backup) into this profile. It removes nothing, and a second time
    /// changes nothing.
    ///
    /// A game that was deleted here comes back, and its result still counts once. An analysis that
    /// has changed on both sides is kept twice. The backup's game in progress is taken if there is
    /// none here, or if it is the same game further on.
    ///
    /// # Errors
    /// If the file is no backup or that of a newer version, or there is too little memory.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<Restored, RestoreError> {
        let fault = self.check_backup(bytes)?;
        let (mut facts, mut analyses) = (BTreeSet::new(), Vec::new());
        let (mut unfinished, mut online) = (None, None);
        for entry in entries(bytes) {
            match entry {
                Entry::Fact(fact) => _ = facts.insert(fact),
                Entry::Analysis(analysis) => analyses.push(analysis),
                Entry::Unfinished(table) => unfinished = Some(*table),
                Entry::Online(games) => online = Some(games),
                Entry::Game(_) | Entry::End | Entry::Format2(_) => {}
            }
        }

        let mut restored = Restored::default();
        restored.problems.extend(fault.map(|it| format!("the backup {it}; the rest was restored")));
        // A failure shows again below.
        let _ = self.save();
        let steps = [
            self.restore_facts(&facts, &mut restored),
            self.restore_analyses(analyses, &mut restored),
            self.restore_games(bytes, unfinished, &mut restored),
            online.map_or(Ok(()), |games| self.restore_online_games(&games, &mut restored)),
        ];
        if let Some(why) = steps.into_iter().find_map(Result::err) {
            restored.problems.insert(0, format!("not everything could be stored: {why}"));
        }
        Ok(restored)
    }

    /// Refuses a file that cannot be restored, and otherwise says what is wrong with it, if anything.
    fn check_backup(&mut self, bytes: &[u8]) -> Result<Option<String>, RestoreError> {
        let (mut is_empty, mut memory) = (true, 0);
        let condition = Condition::of(bytes, 0, |part, entry| {
            is_empty &= entry.is_none();
            memory += match entry {
                Some(Entry::Fact(_)) => FACT_MEMORY + part.len(),
                Some(Entry::Analysis(_)) => ENTRY_MEMORY + part.len(),
                // The backup's games are never in memory together.
                _ => 0,
            };
        });
        if condition.is_of_newer_format {
            return Err(RestoreError::Newer);
        } else if is_empty && condition.fault().is_some() {
            return Err(RestoreError::NotABackup);
        }
        for series in [Series::Games, Series::Analyses] {
            let (entries, bytes) = self.volumes(series).size();
            memory += entries * ENTRY_MEMORY + bytes;
        }
        // Any other allocation that fails would abort the program.
        let mut room = Vec::<u8>::new();
        room.try_reserve_exact(memory).map_err(|_| RestoreError::OutOfMemory(memory))?;
        std::hint::black_box(room);
        Ok(condition.fault())
    }

    fn restore_facts(
        &mut self,
        facts: &BTreeSet<Fact>,
        restored: &mut Restored,
    ) -> Result<(), SaveError> {
        self.load_facts();
        restored.problems.extend_from_slice(&self.problems);
        let new: Vec<_> = facts.difference(self.facts.all()).cloned().collect();
        let (stored, done) = self.store_facts(&new);
        let is_result = |fact: &&Fact| {
            matches!(fact.event, Event::Result(_) | Event::Puzzle { .. } | Event::Carried(_))
        };
        restored.results = new[..stored].iter().filter(is_result).count();
        done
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
        let mut new = Analysis::latest(own.items.into_iter().chain(analyses).collect());
        new.retain(|analysis| !outdated.remove(&analysis.version()));

        let (stored, done) = self.append(Series::Analyses, new.into_iter().map(Entry::Analysis));
        restored.analyses = stored;
        done?;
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
        backup: &[u8],
        unfinished: Option<Table>,
        restored: &mut Restored,
    ) -> Result<(), SaveError> {
        let own = self.past_games();
        restored.problems.extend(own.problems);
        let mut collection = Collection::new(own.items);
        let games = || {
            entries(backup)
                .filter_map(|it| if let Entry::Game(game) = it { Some(game) } else { None })
        };
        // Only these can have ended a game that is in progress on either side.
        let ids = [self.unfinished(), unfinished.as_ref()].map(|table| table?.id);
        let may_end = |game: &PastGame| game.table.id.is_some() && ids.contains(&game.table.id);
        let mut ended = Vec::new();
        let new = collection
            .merge_distinct(games)
            .inspect(|it| ended.extend(may_end(it).then(|| it.clone())));
        let (added, done) = self.append(Series::Games, new.map(Entry::Game));
        restored.games = added;
        done.and(self.store_changed_games(&collection))?;
        restored.games += collection.changed_games().len();
        ended.extend(collection.games().iter().filter(|game| may_end(game)).cloned());
        self.restore_game_in_progress(unfinished, &ended, restored)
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

/// The entries of a backup that can be read, one at a time.
fn entries(backup: &[u8]) -> impl Iterator<Item = Entry> {
    split(backup).filter(|part| is_intact(part)).flat_map(|part| Volume::decode(part, 0).entries)
}

/// Whether the two are one game, and `later` has all the moves of `earlier`.
fn goes_on_from(later: &Table, earlier: &Table) -> bool {
    later.id == earlier.id && later.game().moves().starts_with(earlier.game().moves())
}
