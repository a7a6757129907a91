//! Warnings about what the reader had to decide.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use quoridor_records::{Note, Record};

use crate::output::{self, count};

/// The most warnings of one kind that are printed for a file.
const MAX_NOTES_OF_A_KIND: usize = 5;

/// How often each kind of note has come.
#[derive(Default)]
pub(crate) struct Notes(HashMap<Discriminant<Note>, usize>);

impl Notes {
    pub(crate) fn show(&mut self, record: &Record, source: &str) {
        for note in record.notes() {
            let seen = self.0.entry(discriminant(note)).or_default();
            *seen += 1;
            if *seen <= MAX_NOTES_OF_A_KIND {
                let hint = match note {
                    Note::NorthWest => "; --notation northwest says so without this warning",
                    Note::EitherNotation => {
                        "; --notation northwest moves them down, and --notation modern keeps them"
                    }
                    _ => "",
                };
                let line = record.line().unwrap_or(1);
                output::warning(format_args!("{source}, game at line {line}: {note}{hint}"));
            }
        }
    }

    pub(crate) fn warn_of_hidden(&self) {
        let hidden = self.0.values().map(|seen| seen.saturating_sub(MAX_NOTES_OF_A_KIND)).sum();
        if hidden > 0 {
            output::warning(format_args!("{} like those above", count(hidden, "more warning")));
        }
    }
}
