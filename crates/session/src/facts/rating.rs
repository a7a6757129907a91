use std::cmp::Ordering;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::Tally;
use crate::date::system_time;
use crate::limits::MAX_RATING;

/// Most people begin as newcomers, and a first win matters more to them than a first loss does to a
/// strong player.
const FIRST_RATING: u32 = 700;
const FIRST_DEVIATION: f64 = 450.0;
const FIRST_VOLATILITY: f64 = 0.06;

/// The deviation falls by at most this much a game. Glicko-2 alone grows sure too soon of somebody
/// who wins every game, and would take dozens to reach a strong player's rating.
const MAX_NARROWING: f64 = 25.0;

/// A rival's strength and a puzzle's rating are measured, so they have this small deviation.
const OPPONENT_DEVIATION: f64 = 40.0;

/// One puzzle changes a rating by at most this much. It shows far less than a game does.
const MAX_PUZZLE_CHANGE: f64 = 150.0;

/// Without a clock, facts count milliseconds from 0. Those before this many have no date.
const FIRST_DATE: u64 = 1 << 32;

const MIN_RATING: f64 = 100.0;
const MIN_DEVIATION: f64 = 1.0;
const MIN_VOLATILITY: f64 = 0.001;
const MAX_VOLATILITY: f64 = 1.0;
const PROVISIONAL_GAMES: u32 = 10;

/// The curve keeps this many points.
const CURVE_POINTS: usize = 101;

/// A person's strength by Glicko-2, on the scale of the rival.
///
/// ```
/// # use quoridor_session::Session;
/// # let mut session = Session::in_memory(quoridor_bots::registry(), &[]);
/// let before = session.puzzle_rating();
/// session.add_puzzle_result(1, 900, true);
/// let after = session.puzzle_rating();
/// assert!(after.value() > before.value() && after.is_provisional());
/// assert_eq!(after.curve(), [before.value(), after.value()]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    glicko: Glicko2Rating,
    games: u32,
    curve: Vec<u32>,
    tally: Tally,
    /// When the last results came, as far as the curve goes back and the facts have them.
    times: Vec<u64>,
}

impl Rating {
    /// The rating of somebody who is thought to be that strong, and has not yet played.
    pub(crate) fn starting_at(rating: u32) -> Self {
        let rating = f64::from(rating).clamp(MIN_RATING, MAX_RATING.into());
        let glicko =
            Glicko2Rating { rating, deviation: FIRST_DEVIATION, volatility: FIRST_VOLATILITY };
        let curve = vec![rating.round() as u32];
        Self { glicko, games: 0, curve, tally: Tally::default(), times: Vec::new() }
    }

    /// The rating itself.
    pub fn value(&self) -> u32 {
        self.glicko.rating.round() as u32
    }

    /// How uncertain it is. The true strength is likely to be within twice this.
    pub fn deviation(&self) -> u32 {
        self.glicko.deviation.round() as u32
    }

    /// The games, or puzzles, that it rests on.
    pub fn games(&self) -> u32 {
        self.games
    }

    /// Whether it rests on fewer than ten games.
    pub fn is_provisional(&self) -> bool {
        self.games < PROVISIONAL_GAMES
    }

    /// The rating before each of the last hundred games, and then the present one.
    pub fn curve(&self) -> &[u32] {
        &self.curve
    }

    /// The wins and losses among its games. It lacks those of a save that kept only the rating.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// When the first and the last game of the [curve](Self::curve) ended, where that is known.
    pub fn dates(&self) -> [Option<SystemTime>; 2] {
        let first = self.times.first().filter(|_| self.times.len() + 1 == self.curve.len());
        [first, self.times.last()]
            .map(|time| system_time(time.filter(|&&it| it >= FIRST_DATE)? / 1000))
    }

    /// `time` is a fact's.
    pub(crate) fn add_game(&mut self, opponent: u32, won: bool, time: u64) {
        self.add_result(opponent, won, time, f64::INFINITY);
    }

    pub(crate) fn add_puzzle(&mut self, rating: u32, is_solved: bool, time: u64) {
        self.add_result(rating, is_solved, time, MAX_PUZZLE_CHANGE);
    }

    fn add_result(&mut self, opponent: u32, won: bool, time: u64, max_change: f64) {
        let opponent = Glicko2Rating {
            rating: opponent.min(MAX_RATING).into(),
            deviation: OPPONENT_DEVIATION,
            volatility: FIRST_VOLATILITY,
        };
        let outcome = if won { Outcomes::WIN } else { Outcomes::LOSS };
        let (new, _) = glicko2(&self.glicko, &opponent, &outcome, &Glicko2Config::new());
        self.games = self.games.saturating_add(1);
        let least_deviation = FIRST_DEVIATION - MAX_NARROWING * f64::from(self.games);
        let old = self.glicko.rating;
        let rating = new.rating.clamp(old - max_change, old + max_change);
        self.glicko = Glicko2Rating {
            rating: rating.clamp(MIN_RATING, MAX_RATING.into()),
            deviation: new.deviation.max(least_deviation).clamp(MIN_DEVIATION, FIRST_DEVIATION),
            volatility: new.volatility.clamp(MIN_VOLATILITY, MAX_VOLATILITY),
        };
        self.curve.push(self.value());
        self.curve.drain(..self.curve.len().saturating_sub(CURVE_POINTS));
        // An export has no finer dates.
        self.times.push(time - time % 1000);
        self.times.drain(..self.times.len().saturating_sub(CURVE_POINTS - 1));
        self.tally.add(won.into(), (!won).into());
    }
}

impl Default for Rating {
    /// A newcomer's rating.
    fn default() -> Self {
        Self::starting_at(FIRST_RATING)
    }
}

/// A rating as format 2 stored it, without the results that led to it. Of two, the one that rests
/// on more games is the greater.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredRating {
    rating: f64,
    deviation: f64,
    volatility: f64,
    games: u32,
    curve: Vec<u32>,
}

impl StoredRating {
    pub(crate) fn to_rating(&self) -> Rating {
        let Self { rating, deviation, volatility, games, ref curve } = *self;
        let glicko = Glicko2Rating { rating, deviation, volatility };
        Rating { glicko, games, curve: curve.clone(), ..Rating::default() }
    }

    /// Whether results could have led to this rating.
    pub(crate) fn is_sound(&self) -> bool {
        (MIN_RATING..=MAX_RATING.into()).contains(&self.rating)
            && (MIN_DEVIATION..=FIRST_DEVIATION).contains(&self.deviation)
            && (MIN_VOLATILITY..=MAX_VOLATILITY).contains(&self.volatility)
            && self.curve.len() <= CURVE_POINTS
            && self.curve.last() == Some(&(self.rating.round() as u32))
            && self.curve.iter().all(|&point| point <= MAX_RATING)
    }

    fn sort_key(&self) -> (u32, [u64; 3], &[u32]) {
        (self.games, [self.rating, self.deviation, self.volatility].map(f64::to_bits), &self.curve)
    }
}

impl From<Rating> for StoredRating {
    fn from(Rating { glicko, games, curve, .. }: Rating) -> Self {
        let Glicko2Rating { rating, deviation, volatility } = glicko;
        Self { rating, deviation, volatility, games, curve }
    }
}

impl Ord for StoredRating {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for StoredRating {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for StoredRating {
    fn eq(&self, other: &Self) -> bool {
        self.sort_key() == other.sort_key()
    }
}

impl Eq for StoredRating {}
