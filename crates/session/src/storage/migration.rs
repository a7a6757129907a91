//! Makes facts of what formats 1 and 2 kept as numbers.
//!
//! A count that the past games explain becomes their results, so that it is not counted again when
//! the same games come from another device. What they do not explain is carried over as it is.

use std::collections::{BTreeMap, BTreeSet};

use crate::digest::digest;
use crate::facts::{Carried, Event, Fact, GameResult, Opponent, StoredRating};
use crate::sitting::Sitting;
use crate::{PastGame, Rating};

#[derive(Debug)]
pub(crate) struct OldCounts {
    pub(super) tallies: BTreeMap<String, (u32, u32)>,
    pub(super) hints: bool,
    pub(super) rating: StoredRating,
    pub(super) puzzles: Option<(StoredRating, BTreeSet<u32>)>,
    /// How many volumes of games there are at least.
    pub(crate) volumes: u32,
}

impl OldCounts {
    /// Puts the facts among the sitting's unfiled ones. `games` are its past games, the oldest first.
    pub(crate) fn migrate(mut self, sitting: &mut Sitting, games: &[PastGame]) {
        // The save had no date for its last game, and so could not give it its id.
        if let Some(last) = &mut sitting.finished {
            let is_last = |game: &&PastGame| {
                let (ours, theirs) = (last.table(), game.table());
                theirs.id.is_some() && (ours.seed, &ours.game) == (theirs.seed, &theirs.game)
            };
            if let Some(game) = games.iter().rfind(is_last) {
                *last = game.clone();
            }
        }

        let dated = |game: &PastGame| Some((game.ended.unwrap_or(0), GameResult::of(game)?));
        let (rated, counted): (Vec<_>, Vec<_>) = (games.iter().filter_map(dated))
            .partition(|(_, result)| matches!(result.opponent, Opponent::Rival(_)));
        let time = 1000 * counted.last().map_or(0, |&(seconds, _)| seconds);
        let mut facts = Fact::dated(self.take_from_tallies(counted));
        let (rated, rating) = self.explain_rating(rated);
        facts.extend(Fact::dated(rated));

        if self.hints {
            facts.push(Fact { time: 0, event: Event::Hints(true) });
        }
        let Self { mut tallies, puzzles, .. } = self;
        tallies.retain(|_, tally| *tally != (0, 0));
        if !tallies.is_empty() || rating.is_some() || puzzles.is_some() {
            let first_game = games.iter().find_map(|game| game.table.id);
            let origin = first_game.or_else(|| sitting.unfinished.as_ref()?.id);
            let counts = tallies.iter().map(|(level, (won, lost))| format!("{level} {won} {lost}"));
            let counts = counts.collect::<Vec<_>>().join(" ");
            let profile =
                digest(format_args!("{} {counts}", origin.unwrap_or(sitting.games_started)));
            let carried = Carried { profile, tallies, rating, puzzles };
            facts.push(Fact { time, event: Event::Carried(Box::new(carried)) });
        }
        sitting.unfiled_facts = facts;
    }

    /// The results that the statistics count, which leave the tallies. After a reset, that is only
    /// the latest of them.
    fn take_from_tallies(&mut self, mut results: Vec<(u64, GameResult)>) -> Vec<(u64, GameResult)> {
        results.reverse();
        results.retain(|(_, result)| {
            let Opponent::Level(level) = &result.opponent else { return false };
            let Some((wins, losses)) = self.tallies.get_mut(level) else { return false };
            let count = if result.is_won { wins } else { losses };
            let is_counted = *count > 0;
            *count = count.saturating_sub(1);
            is_counted
        });
        results.reverse();
        results
    }

    /// The rated results to keep and, unless they lead to just this rating, the rating to carry over.
    #[expect(clippy::type_complexity, reason = "it is the type of a field of `Carried`")]
    fn explain_rating(
        &self,
        all: Vec<(u64, GameResult)>,
    ) -> (Vec<(u64, GameResult)>, Option<(StoredRating, BTreeSet<u64>)>) {
        let stored = self.rating.to_rating();
        let explains = |results: &[(u64, GameResult)]| {
            let mut rating = Rating::default();
            for (_, result) in results {
                if let Opponent::Rival(elo) = result.opponent {
                    rating.add_game(elo, result.is_won, 0);
                }
            }
            (rating.games(), rating.curve()) == (stored.games(), stored.curve())
        };
        if explains(&all) {
            return (all, None);
        }
        let digests = all.iter().map(|(_, result)| result.digest).collect();
        // Imported games counted only if they were the latest, but those played here always did.
        let own: Vec<_> = all.into_iter().filter(|(_, result)| result.game.is_some()).collect();
        let carried = (!explains(&own)).then(|| (self.rating.clone(), digests));
        (own, carried)
    }
}
