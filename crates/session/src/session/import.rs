//! Adding the games of a file to the past games.

use std::fmt;

use quoridor_persistence::SaveError;
use quoridor_records::{Note, ReadError, Record};
use quoridor_text::count;

use super::Session;
use crate::PastGame;
use crate::facts::{Fact, GameResult};
use crate::limits::MAX_IMPORTED;
use crate::past_game::{Addition, Collection};
use crate::storage::{Entry, Series};

/// Whose games are being imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// They are only to look at, and change no rating.
    Anybody,
    /// They are this person's own, so the rated ones count, in the order of their dates.
    Me,
}

/// What came of [`Session::import`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Import {
    /// How many games were added.
    pub added: usize,
    /// How many were there already, and have gained tags, side lines or comments.
    pub updated: usize,
    /// How many were there already, with all that the file says of them.
    pub known: usize,
    /// How many could not be read or stored.
    pub left_out: usize,
    /// How many rated games have just begun to count or, for [`Owner::Anybody`], would.
    pub rated: usize,
    /// Why games were left out or do not count, and what could not be read or written.
    pub problems: Vec<String>,
}

/// A sentence: `3 games added, 1 here already.`
impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let others = [
            (self.updated, "given more notes or tags"),
            (self.known, "here already"),
            (self.left_out, "left out"),
        ];
        write!(f, "{} added", count(self.added, "game"))?;
        for (games, fate) in others.into_iter().filter(|it| it.0 > 0) {
            write!(f, ", {games} {fate}")?;
        }
        f.write_str(".")
    }
}

impl Session {
    /// Adds the finished games of a [`Reader`](quoridor_records::Reader) to the past games. A file of
    /// more than 50,000 games is refused whole.
    ///
    /// Two games are the same if their moves and winners match, and no tag that both have differs. A
    /// game that is here already gains what the file adds to it. No game counts in the statistics.
    ///
    /// ```
    /// # use quoridor_records::{ReadOptions, Reader};
    /// # use quoridor_session::{Owner, Session};
    /// # let mut session = Session::in_memory(quoridor_bots::registry(), &[]);
    /// let file = "1. e2 e8 0-1\n\n1. e2 {again} e8 0-1\n\n1. e2 *";
    /// let import = session.import(Reader::new(file.as_bytes(), ReadOptions::new()), Owner::Anybody);
    /// assert_eq!((import.added, import.updated, import.left_out), (1, 1, 1));
    /// ```
    pub fn import(
        &mut self,
        records: impl IntoIterator<Item = Result<Record, ReadError>>,
        owner: Owner,
    ) -> Import {
        // A failure shows again when the games are written.
        let _ = self.save();
        let past = self.past_games();
        let mut import = Import { problems: past.problems, ..Import::default() };
        let mut collection = Collection::new(past.items);
        let mut results = Vec::new();
        for (number, record) in (1..).zip(records) {
            if number > MAX_IMPORTED {
                let problems = vec![format!("a file to import has at most {MAX_IMPORTED} games")];
                return Import { problems, ..Import::default() };
            }
            let game = match record.map_err(|why| why.to_string()).and_then(|it| whole_game(&it)) {
                Ok(game) => game,
                Err(why) => {
                    import.left_out += 1;
                    import.problems.push(format!("game {number}, {why}"));
                    continue;
                }
            };
            let (addition, kept) = collection.add(game);
            match addition {
                Addition::New => import.added += 1,
                Addition::Updated => import.updated += 1,
                Addition::Known => import.known += 1,
            }
            match (GameResult::of(kept).filter(|_| kept.table.rival_elo.is_some()), kept.ended) {
                (Some(result), Some(ended)) => results.push((ended, result)),
                (Some(_), None) if owner == Owner::Me => {
                    let why = "it is rated but has no tag Ended, so it cannot count";
                    import.problems.push(format!("game {number}, {why}"));
                }
                _ => {}
            }
        }

        let results = Fact::dated(self.facts.unknown(results));
        import.rated = results.len();
        let (added, mut stored) = self.store_collection(&collection);
        if owner == Owner::Me {
            stored = stored.and(self.store_facts(&results).1);
        }
        import.left_out += import.added - added;
        import.added = added;
        if let Err(why) = stored {
            import.problems.insert(0, format!("not everything could be stored: {why}"));
        }
        import
    }

    /// Writes facts from elsewhere, and takes up those that the store has taken.
    pub(super) fn store_facts(&mut self, facts: &[Fact]) -> (usize, Result<(), SaveError>) {
        let (stored, done) = self.append(Series::Facts, facts.iter().cloned().map(Entry::Fact));
        self.facts.extend(facts[..stored].iter().cloned());
        (stored, done)
    }
}

fn whole_game(record: &Record) -> Result<PastGame, String> {
    if record.notes().contains(&Note::CutShort) {
        return Err("it is cut short".to_owned());
    }
    PastGame::from_record(record).map_err(|why| why.to_string())
}
