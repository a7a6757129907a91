//! What a person has done, as a set of dated facts. Statistics and ratings follow from them, so two
//! profiles are merged by a union, and deleting a game changes no result.

mod rating;
mod standing;
mod tally;
mod training;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::rating::Rating;
pub(crate) use self::rating::StoredRating;
pub(crate) use self::standing::Standing;
pub use self::tally::Tally;
pub use self::training::TrainingLog;
use crate::PastGame;

/// Facts sort in the order of time. The fields here and below are part of the stored format.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Fact {
    /// Milliseconds since 1970.
    pub(crate) time: u64,
    pub(crate) event: Event,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Event {
    Result(GameResult),
    /// A try at a puzzle, by a person whose rating from games was then `own_rating`.
    Puzzle {
        id: u32,
        rating: u32,
        is_solved: bool,
        own_rating: u32,
    },
    /// The results and the carried profiles with those ids leave the statistics.
    Reset(Vec<u64>),
    Hints(bool),
    Carried(Box<Carried>),
    /// A try at an exercise that changes no rating: a puzzle that was tried before, or a mistake of
    /// the person's own.
    Practice {
        id: u32,
        is_solved: bool,
    },
    /// The exercise that the person has been given and has not solved, or that there is none.
    Waiting(Option<u32>),
}

/// The end of a game that counts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// The game's id. An export of an old version has none, and is known by its digest and opponent.
    pub(crate) game: Option<u64>,
    /// See [`PastGame::digest`].
    pub(crate) digest: u64,
    pub(crate) opponent: Opponent,
    pub(crate) is_won: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Opponent {
    Level(String),
    /// The rival, at that strength.
    Rival(u32),
}

/// What a save of format 1 or 2 had counted without the games behind it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Carried {
    /// Tells that profile from another, whose statistics add to these.
    pub(crate) profile: u64,
    /// Wins and losses, by level.
    pub(crate) tallies: BTreeMap<String, (u32, u32)>,
    /// The rating, and the digests of the games that are known to be part of it.
    pub(crate) rating: Option<(StoredRating, BTreeSet<u64>)>,
    /// The puzzle rating, and the puzzles that are part of it.
    pub(crate) puzzles: Option<(StoredRating, BTreeSet<u32>)>,
}

impl Fact {
    /// Whether it could have been made by this program.
    pub(crate) fn is_sound(&self) -> bool {
        let Event::Carried(carried) = &self.event else { return true };
        carried.rating.iter().all(|(rating, _)| rating.is_sound())
            && carried.puzzles.iter().all(|(rating, _)| rating.is_sound())
    }

    /// The id of the game, if this is a result.
    pub(crate) fn game(&self) -> Option<u64> {
        self.event.as_result()?.game
    }

    /// The results of games that were played elsewhere or earlier, at their own dates. Those that
    /// ended in the same second keep their order.
    pub(crate) fn dated(mut results: Vec<(u64, GameResult)>) -> Vec<Self> {
        results.sort_by_key(|&(seconds, _)| seconds);
        let mut next = 0;
        let date = |(seconds, result): (u64, GameResult)| {
            let time = next.max(1000 * seconds);
            next = time + 1;
            Self { time, event: Event::Result(result) }
        };
        results.into_iter().map(date).collect()
    }
}

impl GameResult {
    /// The result of a game, if it is rated or counts in the statistics.
    pub(crate) fn of(game: &PastGame) -> Option<Self> {
        let table = game.table();
        let level = || table.counts_for().map(|level| Opponent::Level(level.to_owned()));
        let opponent = table.rival_elo().map(Opponent::Rival).or_else(level)?;
        let is_won = table.is_won_by_person()?;
        Some(Self { game: table.id, digest: game.digest(), opponent, is_won })
    }

    /// The game's id, or else its digest.
    fn id(&self) -> u64 {
        self.game.unwrap_or(self.digest)
    }

    /// What tells the game from another, where one of the two has no id.
    fn likeness(&self) -> (u64, Opponent) {
        (self.digest, self.opponent.clone())
    }
}

/// What an event bears on. Order matters only among the events of one subject.
#[derive(PartialEq)]
enum Subject {
    Statistics,
    Rating,
    Puzzles,
    Hints,
}

impl Event {
    fn subject(&self) -> Subject {
        match self {
            Self::Result(GameResult { opponent: Opponent::Rival(_), .. }) => Subject::Rating,
            Self::Result(_) | Self::Reset(_) | Self::Carried(_) => Subject::Statistics,
            Self::Puzzle { .. } | Self::Practice { .. } | Self::Waiting(_) => Subject::Puzzles,
            Self::Hints(_) => Subject::Hints,
        }
    }
}

/// A profile's facts, and what follows from them.
#[derive(Debug, Default)]
pub(crate) struct Facts {
    all: BTreeSet<Fact>,
    standing: Standing,
}

impl Facts {
    pub(crate) fn all(&self) -> &BTreeSet<Fact> {
        &self.all
    }

    pub(crate) fn standing(&self) -> &Standing {
        &self.standing
    }

    pub(crate) fn extend(&mut self, facts: impl IntoIterator<Item = Fact>) {
        self.all.extend(facts);
        self.standing = Standing::of(&self.all);
    }

    /// Adds what has just happened, and gives it as a fact. It comes after all that is known of its
    /// subject, also if a clock is or was wrong, or if there is none.
    pub(crate) fn add(&mut self, event: Event, now: Duration) -> Fact {
        let latest = self.all.iter().rfind(|fact| fact.event.subject() == event.subject());
        let earliest = latest.map_or(0, |fact| fact.time.saturating_add(1));
        let fact = Fact { time: earliest.max(now.as_millis() as u64), event };
        self.extend([fact.clone()]);
        fact
    }

    /// The results that are not yet among the facts, each once.
    pub(crate) fn unknown(&self, mut results: Vec<(u64, GameResult)>) -> Vec<(u64, GameResult)> {
        let mut ids = BTreeSet::new();
        let mut seen = BTreeSet::new();
        let mut seen_without_id = BTreeSet::new();
        let mut is_new = |result: &GameResult| {
            let is_unlike_all = seen.insert(result.likeness());
            match result.game {
                Some(id) => ids.insert(id) && !seen_without_id.contains(&result.likeness()),
                None => seen_without_id.insert(result.likeness()) && is_unlike_all,
            }
        };
        for result in self.all.iter().filter_map(|fact| fact.event.as_result()) {
            is_new(result);
        }
        results.retain(|(_, result)| is_new(result) && !self.standing.is_in_base(result));
        results
    }
}
