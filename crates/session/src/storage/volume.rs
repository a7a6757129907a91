//! One file of entries: a volume of a profile, or a backup.

use quoridor_persistence::{LoadError, SaveError, from_bytes, split, to_bytes};
use quoridor_text::count;

use super::Entry;
use crate::digest::digest;

/// What reading a file has shown about it.
#[derive(Default)]
pub(crate) struct Condition {
    /// In how many places there are bytes that cannot be read.
    damaged_places: usize,
    is_cut_short: bool,
    pub(crate) is_of_newer_format: bool,
    pub(super) is_of_format_2: bool,
}

impl Condition {
    /// Reads a file, and hands over the bytes of each part with its entry, if it can be read. `number`
    /// is the volume's place in its series.
    pub(crate) fn of(
        bytes: &[u8],
        number: u32,
        mut take: impl FnMut(&[u8], Option<Entry>),
    ) -> Self {
        let mut found = Self { is_cut_short: true, ..Self::default() };
        for part in split(bytes) {
            match from_bytes(part) {
                Ok(Ok(Entry::End)) => found.is_cut_short = false,
                Ok(Ok(Entry::Format2(games))) => {
                    found.is_cut_short = false;
                    found.is_of_format_2 = true;
                    for (index, mut game) in games.into_iter().enumerate() {
                        // Imported games can be alike in everything, so their places tell them apart.
                        if game.table.id.is_none() {
                            game.key = digest(format_args!("{} {number} {index}", game.key));
                        }
                        take(part, Some(Entry::Game(game)));
                    }
                }
                Ok(Ok(entry)) if entry.is_sound() => take(part, Some(entry)),
                unreadable => {
                    found.is_of_newer_format |= matches!(unreadable, Err(LoadError::Newer { .. }));
                    found.damaged_places += 1;
                    take(part, None);
                }
            }
        }
        found
    }

    /// What is wrong with the file, in words that follow its name.
    pub(crate) fn fault(&self) -> Option<String> {
        Some(match self.damaged_places {
            _ if self.is_of_newer_format => "comes from a newer version".to_owned(),
            0 if self.is_cut_short => "is cut short".to_owned(),
            0 => return None,
            places => format!("is damaged in {}", count(places, "place")),
        })
    }
}

/// A whole file in memory, to be changed and written back.
#[derive(Default)]
pub(crate) struct Volume {
    pub(crate) entries: Vec<Entry>,
    /// The bytes that cannot be read. They are written back as they are.
    pub(super) damaged: Vec<u8>,
    pub(super) condition: Condition,
}

impl Volume {
    /// Reads whatever can be read.
    pub(crate) fn decode(bytes: &[u8], number: u32) -> Self {
        let (mut entries, mut damaged) = (Vec::new(), Vec::new());
        let condition = Condition::of(bytes, number, |part, entry| match entry {
            Some(entry) => entries.push(entry),
            None => damaged.extend(part),
        });
        Self { entries, damaged, condition }
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>, SaveError> {
        let mut bytes = Vec::new();
        for entry in &self.entries {
            bytes.extend(to_bytes(entry)?);
        }
        bytes.extend(&self.damaged);
        if !self.condition.is_cut_short {
            bytes.extend(to_bytes(&Entry::End)?);
        }
        Ok(bytes)
    }
}
