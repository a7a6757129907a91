//! The numbered files beside the save, called *volumes*: `games-1.bin`, `games-2.bin` and so on.
//!
//! New entries go into the last volume of their series, so a write takes no longer as they pile up.
//! Any number of windows may write: one that loses a race reads the volume again. What cannot be
//! read is named, and stays as it is.

use std::io;

use quoridor_persistence::{
    Format, MAX_SAVE_BYTES, SaveError, Store, from_bytes, set_aside, split, to_bytes,
};
use serde::{Deserialize, Serialize};

use super::{Entry, FORMAT, Volume, update};
use crate::limits::MAX_VOLUMES;

/// A volume takes no further entry once it has this many bytes.
const FULL_BYTES: usize = 256 << 10;

/// Games and analyses are written only if this much room stays free, for the game in progress. A
/// store cannot say how much it has, so that much is written under this name, and emptied afterwards.
const SPARE_BYTES: usize = 32 << 10;
const SPARE: &str = "spare.bin";

/// How many volumes each series has at least. Without it, nobody would miss the last one.
const INDEX: &str = "volumes.bin";

/// Format 2 had no index, so its volumes are looked for until this many in a row are missing.
const MAX_GAP: u32 = 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Series {
    Facts,
    Games,
    Analyses,
}

impl Series {
    pub(crate) const ALL: [Self; 3] = [Self::Facts, Self::Games, Self::Analyses];

    fn file_name(self, number: u32) -> String {
        format!("{}-{number}.bin", ["facts", "games", "analyses"][self as usize])
    }

    /// What is lost with an entry.
    fn contents(self) -> &'static str {
        ["results", "past games", "analyses"][self as usize]
    }

    /// A volume takes no further entry once it has this many.
    fn full_entries(self) -> usize {
        if self == Self::Facts { 500 } else { 100 }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Index([u32; 3]);

impl Format for Index {
    const VERSION: u32 = FORMAT;
}

impl Index {
    /// An index that is missing or damaged counts no volume.
    fn decode(bytes: Option<&[u8]>) -> Self {
        bytes.and_then(|bytes| from_bytes(bytes).ok()?.ok()).unwrap_or_default()
    }
}

/// What to do with an entry.
pub(crate) enum Edit {
    Keep,
    Remove,
    Replace(Entry),
}

/// One series of volumes in a store.
pub(crate) struct Volumes<'a> {
    store: &'a mut dyn Store,
    series: Series,
    /// The volumes up to this number are known to have been written.
    known: u32,
    /// The numbers of the first volume to look at, and of the last that there may be.
    first: u32,
    last: u32,
}

impl<'a> Volumes<'a> {
    /// The series, of which the caller knows `at_least` volumes.
    pub(crate) fn new(store: &'a mut dyn Store, series: Series, at_least: u32) -> Self {
        let index = Index::decode(store.read(INDEX).unwrap_or_default().as_deref());
        let listed = index.0[series as usize];
        let gap = if series == Series::Games && listed == 0 { MAX_GAP } else { 1 };
        let mut known = listed.max(at_least).min(MAX_VOLUMES);
        let mut last = known;
        // A crash may have come between a new volume and the index.
        let mut number = known;
        while number < MAX_VOLUMES.min(known + gap) {
            number += 1;
            match store.read(&series.file_name(number)) {
                Ok(None) => {}
                Ok(Some(_)) => (known, last) = (number, number),
                Err(_) => last = number,
            }
        }
        Self { store, series, known, first: 1, last }
    }

    /// Leaves out all but that many of the newest volumes.
    pub(crate) fn newest(self, count: u32) -> Self {
        Self { first: self.last.saturating_sub(count) + 1, ..self }
    }

    /// How many entries there are, and their bytes. It decodes nothing.
    pub(crate) fn size(&mut self) -> (usize, usize) {
        let numbers = self.first..=self.last;
        let files = numbers.filter_map(|it| self.store.read(&self.series.file_name(it)).ok()?);
        files.fold((0, 0), |(entries, bytes), it| (entries + split(&it).count(), bytes + it.len()))
    }

    /// Hands over every entry that can be read, and gives a sentence for each volume that has lost any.
    pub(crate) fn read(&mut self, mut take: impl FnMut(Entry)) -> Vec<String> {
        let mut problems = Vec::new();
        for number in self.first..=self.last {
            let name = self.series.file_name(number);
            let fault = match self.store.read(&name) {
                Ok(None) => (number <= self.known).then(|| "is missing".to_owned()),
                Err(why) => Some(format!("cannot be read ({why})")),
                Ok(Some(bytes)) => {
                    let volume = Volume::decode(&bytes, number);
                    volume.entries.into_iter().for_each(&mut take);
                    volume.condition.fault()
                }
            };
            let contents = self.series.contents();
            problems.extend(
                fault.map(|it| format!("the file {name} {it}, so some {contents} are left out")),
            );
        }
        problems
    }

    /// The first entry for which `pick` gives a value, looking from the last volume back.
    pub(crate) fn find<T>(&mut self, mut pick: impl FnMut(Entry) -> Option<T>) -> Option<T> {
        (self.first..=self.last).rev().find_map(|number| {
            let bytes = self.store.read(&self.series.file_name(number)).ok()??;
            Volume::decode(&bytes, number).entries.into_iter().find_map(&mut pick)
        })
    }

    /// Adds the entries, and says how many of them are stored, also if the store refuses the rest.
    pub(crate) fn append(
        &mut self,
        entries: &mut dyn Iterator<Item = Entry>,
    ) -> (usize, Result<(), SaveError>) {
        let mut stored = 0;
        let done = self.with_spare(|it| it.append_from(it.known.max(1), entries, &mut stored));
        (stored, done)
    }

    /// Puts what `change` gives in place of the entry for which it gives anything, and says in which
    /// volume that was. The volume numbered `likely` is tried first.
    pub(crate) fn replace_one(
        &mut self,
        likely: u32,
        mut change: impl FnMut(&Entry) -> Option<Entry>,
    ) -> Result<Option<u32>, SaveError> {
        let mut change = |entry: &Entry| change(entry).map_or(Edit::Keep, Edit::Replace);
        self.with_spare(|volumes| {
            let numbers = (1..=volumes.last).contains(&likely).then_some(likely).into_iter();
            for number in numbers.chain((1..=volumes.last).rev()) {
                let is_readable = volumes.store.read(&volumes.series.file_name(number)).is_ok();
                if is_readable && volumes.edit_volume(number, &mut change)? {
                    return Ok(Some(number));
                }
            }
            Ok(None)
        })
    }

    /// Edits the entries of every volume. One that fails does not stop the others.
    pub(crate) fn edit(&mut self, mut change: impl FnMut(&Entry) -> Edit) -> Result<(), SaveError> {
        self.each_volume(|volumes, number| volumes.edit_volume(number, &mut change).map(drop))
    }

    /// Empties every volume, also those that are damaged or missing.
    pub(crate) fn clear(&mut self) -> Result<(), SaveError> {
        self.rewrite_each(|_, _| Ok(Some(Volume::default())))
    }

    /// Moves damaged bytes to files of their own, and puts empty volumes in place of missing ones.
    /// What a newer version wrote stays.
    pub(crate) fn repair(&mut self) -> Result<(), SaveError> {
        self.rewrite_each(|store, Volume { entries, damaged, condition }| {
            if condition.fault().is_none() || condition.is_of_newer_format {
                return Ok(None);
            }
            if !damaged.is_empty() {
                set_aside(store, &damaged)?;
            }
            Ok(Some(Volume { entries, ..Volume::default() }))
        })
    }

    /// Writes the volumes of format 2 anew, so that each game has an envelope of its own.
    pub(crate) fn migrate(&mut self) -> Result<(), SaveError> {
        if self.known == 0 {
            return Ok(());
        }
        self.write_index()?;
        self.with_spare(|volumes| {
            volumes.rewrite_each(|_, volume| Ok(volume.condition.is_of_format_2.then_some(volume)))
        })
    }

    /// Replaces each volume by what `new` makes of it, if anything.
    fn rewrite_each(
        &mut self,
        new: impl Fn(&mut dyn Store, Volume) -> Result<Option<Volume>, SaveError>,
    ) -> Result<(), SaveError> {
        self.each_volume(|volumes, number| {
            update(volumes.store, &volumes.series.file_name(number), |store, old| {
                let volume = new(store, Volume::decode(old.unwrap_or_default(), number))?;
                volume.as_ref().map(Volume::encode).transpose()
            })
        })
    }

    /// Does the work for every volume, and gives the first failure.
    fn each_volume(
        &mut self,
        mut work: impl FnMut(&mut Self, u32) -> Result<(), SaveError>,
    ) -> Result<(), SaveError> {
        let mut done = Ok(());
        for number in self.first..=self.last {
            done = done.and(work(self, number));
        }
        done
    }

    fn append_from(
        &mut self,
        first: u32,
        entries: &mut dyn Iterator<Item = Entry>,
        stored: &mut usize,
    ) -> Result<(), SaveError> {
        // No more entries are in memory than one volume takes.
        let mut waiting = Vec::from_iter(entries.next());
        for number in first..=MAX_VOLUMES {
            let name = self.series.file_name(number);
            // A volume that has gone or cannot be read may come back, so nothing takes its place.
            if number <= self.known && !matches!(self.store.read(&name), Ok(Some(_))) {
                continue;
            }
            let mut taken = 0;
            update(self.store, &name, |_, old| {
                let mut volume = old.map(|old| Volume::decode(old, number)).unwrap_or_default();
                let mut bytes = old.map_or(0, <[u8]>::len);
                taken = 0;
                while volume.condition.fault().is_none()
                    && volume.entries.len() < self.series.full_entries()
                    && bytes < FULL_BYTES
                    && let Some(entry) = waiting.get(taken)
                {
                    bytes += to_bytes(entry)?.len();
                    volume.entries.push(entry.clone());
                    taken += 1;
                    if taken == waiting.len() {
                        waiting.extend(entries.next());
                    }
                }
                (taken > 0).then(|| volume.encode()).transpose()
            })?;
            *stored += waiting.drain(..taken).count();
            self.known = self.known.max(number);
            self.last = self.last.max(number);
            self.write_index()?;
            if waiting.is_empty() {
                return Ok(());
            }
        }
        let contents = self.series.contents();
        Err(io::Error::other(format!("all {MAX_VOLUMES} files of {contents} are used")).into())
    }

    /// Edits the entries of one volume, and says whether any has changed.
    fn edit_volume(
        &mut self,
        number: u32,
        change: &mut impl FnMut(&Entry) -> Edit,
    ) -> Result<bool, SaveError> {
        let mut has_changed = false;
        update(self.store, &self.series.file_name(number), |store, old| {
            let mut volume = Volume::decode(old.unwrap_or_default(), number);
            let mut is_replacement = Vec::new();
            has_changed = false;
            for entry in std::mem::take(&mut volume.entries) {
                let edit = change(&entry);
                has_changed |= !matches!(edit, Edit::Keep);
                let (entry, is_new) = match edit {
                    Edit::Keep => (entry, false),
                    Edit::Remove => continue,
                    Edit::Replace(new) => (new, true),
                };
                volume.entries.push(entry);
                is_replacement.push(is_new);
            }
            if !has_changed {
                return Ok(None);
            }
            let bytes = volume.encode()?;
            if bytes.len() <= MAX_SAVE_BYTES {
                return Ok(Some(bytes));
            }
            // Entries that have outgrown their volume are safe in a later one before they leave it.
            let mut marks = is_replacement.into_iter();
            let mut replacements = volume.entries.extract_if(.., |_| marks.next() == Some(true));
            let mut volumes = Volumes::new(store, self.series, self.known);
            volumes.append_from(volumes.known.max(number + 1), &mut replacements, &mut 0)?;
            drop(replacements);
            volume.encode().map(Some)
        })?;
        Ok(has_changed)
    }

    fn write_index(&mut self) -> Result<(), SaveError> {
        update(self.store, INDEX, |_, old| {
            let mut index = Index::decode(old);
            let listed = &mut index.0[self.series as usize];
            *listed = self.known.max(*listed);
            to_bytes(&index).map(Some)
        })
    }

    fn with_spare<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, SaveError>,
    ) -> Result<T, SaveError> {
        if self.series == Series::Facts {
            return work(self);
        }
        let done = update(self.store, SPARE, |_, _| Ok(Some(vec![0; SPARE_BYTES])))
            .and_then(|()| work(self));
        let emptied = update(self.store, SPARE, |_, old| Ok(old.map(|_| Vec::new())));
        done.and_then(|value| emptied.map(|()| value))
    }
}
