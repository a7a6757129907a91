//! Statistics and ratings, worked out from the facts in the order of time.

use std::collections::{BTreeMap, BTreeSet};

use super::{Carried, Event, Fact, GameResult, Opponent, Rating, StoredRating, Tally, TrainingLog};

#[derive(Debug, Default)]
pub(crate) struct Standing {
    pub(crate) tallies: BTreeMap<String, Tally>,
    pub(crate) rating: Rating,
    /// The ids of the results and the carried profiles that make up the tallies.
    pub(crate) tallied: Vec<u64>,
    /// `None` until the first puzzle is tried.
    pub(crate) puzzle_rating: Option<Rating>,
    pub(crate) puzzles_tried: BTreeSet<u32>,
    pub(crate) training: TrainingLog,
    /// What each rated game did to the rating.
    pub(crate) rating_changes: BTreeMap<GameResult, i32>,
    /// The ids of the games that have a second result.
    pub(crate) finished_twice: BTreeSet<u64>,
    pub(crate) hints: bool,
    /// The digests of the games that are part of the carried rating on which this one builds.
    games_in_base: BTreeSet<u64>,
    /// The ids that a reset has taken out of the tallies.
    reset: BTreeSet<u64>,
}

impl Standing {
    pub(super) fn of(facts: &BTreeSet<Fact>) -> Self {
        let events = || facts.iter().map(|fact| &fact.event);
        let carried: Vec<&Carried> = events().filter_map(Event::as_carried).collect();
        let (rating, games_in_base) = base(carried.iter().map(|it| &it.rating));
        let (puzzle_rating, mut puzzles_tried) = base(carried.iter().map(|it| &it.puzzles));
        let mut standing = Self {
            rating: rating.unwrap_or_default(),
            puzzle_rating,
            games_in_base,
            reset: events().flat_map(Event::reset_ids).copied().collect(),
            ..Self::default()
        };

        let results = events().filter_map(Event::as_result);
        let mut seen: BTreeSet<_> =
            results.filter_map(|it| it.game.map(|_| it.likeness())).collect();
        let mut games = BTreeSet::new();
        let mut profiles = BTreeSet::new();
        for Fact { time, event } in facts {
            match event {
                // A game that was finished on two devices has two results, and the first stands.
                Event::Result(result) => {
                    let is_new = match result.game {
                        Some(id) => games.insert(id),
                        None => seen.insert(result.likeness()),
                    };
                    if is_new {
                        standing.count(result, *time);
                    } else {
                        standing.finished_twice.extend(result.game);
                    }
                }
                &Event::Puzzle { id, rating, is_solved, own_rating } => {
                    if puzzles_tried.insert(id) {
                        let first = || Rating::starting_at(own_rating);
                        let own = standing.puzzle_rating.get_or_insert_with(first);
                        own.add_puzzle(rating, is_solved, *time);
                    }
                    standing.training.add_try(id, is_solved);
                }
                &Event::Practice { id, is_solved } => standing.training.add_try(id, is_solved),
                &Event::Waiting(id) => standing.training.waiting = id,
                Event::Reset(_) => {}
                &Event::Hints(on) => standing.hints = on,
                Event::Carried(carried) => {
                    if profiles.insert(carried.profile)
                        && !standing.reset.contains(&carried.profile)
                    {
                        standing.tallied.push(carried.profile);
                        for (level, &(wins, losses)) in &carried.tallies {
                            standing.tally(level).add(wins, losses);
                        }
                    }
                }
            }
        }
        puzzles_tried
            .extend(carried.iter().flat_map(|it| &it.puzzles).flat_map(|(_, tried)| tried));
        Self { puzzles_tried, ..standing }
    }

    pub(super) fn is_in_base(&self, result: &GameResult) -> bool {
        self.games_in_base.contains(&result.digest)
    }

    fn count(&mut self, result: &GameResult, time: u64) {
        let is_won = result.is_won;
        match &result.opponent {
            Opponent::Level(_) if self.reset.contains(&result.id()) => {}
            Opponent::Level(level) => {
                self.tallied.push(result.id());
                self.tally(level).add(is_won.into(), (!is_won).into());
            }
            Opponent::Rival(_) if self.is_in_base(result) => {}
            &Opponent::Rival(elo) => {
                let before = self.rating.value();
                self.rating.add_game(elo, is_won, time);
                let change = self.rating.value().cast_signed() - before.cast_signed();
                self.rating_changes.insert(result.clone(), change);
            }
        }
    }

    fn tally(&mut self, level: &str) -> &mut Tally {
        self.tallies.entry(level.to_owned()).or_default()
    }
}

/// Of the carried ratings, the one with most games, and what is part of it.
fn base<'a, T: Ord + Clone + 'a>(
    ratings: impl Iterator<Item = &'a Option<(StoredRating, BTreeSet<T>)>>,
) -> (Option<Rating>, BTreeSet<T>) {
    match ratings.flatten().max() {
        Some((rating, parts)) => (Some(rating.to_rating()), parts.clone()),
        None => (None, BTreeSet::new()),
    }
}

impl Event {
    fn reset_ids(&self) -> &[u64] {
        if let Self::Reset(ids) = self { ids } else { &[] }
    }

    fn as_carried(&self) -> Option<&Carried> {
        if let Self::Carried(carried) = self { Some(carried) } else { None }
    }

    pub(super) fn as_result(&self) -> Option<&GameResult> {
        if let Self::Result(result) = self { Some(result) } else { None }
    }
}
