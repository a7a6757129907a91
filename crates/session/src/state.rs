//! All that a session remembers, and how games come and go in it.

use std::collections::BTreeMap;

use quoridor_bot_api::Random;
use quoridor_rules::{Game, Player, PlayerCount, Setup};

use crate::levels::Levels;
use crate::{Ending, NewGame, PastGame, Rating, Seat, SessionError, Table, Tally};

/// The stream of a game's seed that draws the opener. Plies use the streams from 0 up.
const OPENER_STREAM: u64 = u64::MAX;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct State {
    pub(crate) unfinished: Option<Table>,
    pub(crate) finished: Option<Table>,
    pub(crate) games_started: u64,
    pub(crate) tallies: BTreeMap<String, Tally>,
    /// Who opened the last game that takes turns at opening, for each number of players.
    pub(crate) last_openers: BTreeMap<PlayerCount, Player>,
    pub(crate) choices: Option<NewGame>,
    pub(crate) hints: bool,
    pub(crate) rating: Rating,
    /// When the latest game that is part of the rating ended, in seconds since 1970.
    pub(crate) last_rated: Option<u64>,
    pub(crate) puzzles: PuzzleProgress,
    /// How many files of past games there are at least.
    pub(crate) volumes: u32,
    /// Finished games that are not known to be *filed*, that is, written to one of those files.
    pub(crate) unfiled: Vec<PastGame>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PuzzleProgress {
    /// `None` until the first puzzle is tried.
    pub(crate) rating: Option<Rating>,
    /// The numbers of the puzzles that were tried, the latest last.
    pub(crate) tried: Vec<u32>,
}

impl State {
    /// The table that those choices and that seed would give now.
    pub(crate) fn new_table(
        &self,
        new: &NewGame,
        seed: u64,
        levels: &Levels,
    ) -> Result<Table, SessionError> {
        let game = match &new.from {
            Some(game) => game.clone(),
            None => Game::from(self.setup_with_opener(new, seed)?),
        };
        let counts = new.may_count
            && game.moves().is_empty()
            && game.start().setup().is_some_and(Setup::is_standard)
            && levels.is_against_level(&new.seats);
        let number = self.games_started.wrapping_add(1);
        let seats = new.seats.clone();
        let mut table =
            Table { game, seats, seed, number, counts, rival_elo: None, early_outcome: None };
        if new.is_rated {
            let (rival, elo) =
                levels.rival_for(self.rating.value()).ok_or(SessionError::NoRival)?;
            if new.from.is_some() || new.first.is_some() || !new.may_count {
                return Err(SessionError::CannotBeRated);
            }
            table.seats = vec![Seat::Human, rival];
            table.rival_elo = Some(elo);
            table.counts = false;
        }
        table.check()?;
        if table.outcome().is_some() { Err(SessionError::AlreadyOver) } else { Ok(table) }
    }

    /// Makes the table the unfinished game, and remembers the choices and the opener for the next.
    pub(crate) fn begin(&mut self, new: &NewGame, table: Table) {
        if new.from.is_none() {
            let start = table.game.start();
            if take_turns_opening(&new.seats) {
                self.last_openers.insert(start.player_count(), start.turn());
            }
            self.choices = Some(NewGame { first: None, may_count: true, ..new.clone() });
        }
        self.games_started = table.number;
        self.unfinished = Some(table);
    }

    /// Drops the unfinished game. If it is rated, the person loses it.
    pub(crate) fn abandon(&mut self, now: Option<u64>) {
        if let Some(table) = &mut self.unfinished
            && table.rival_elo.is_some()
            && let Some(person) = table.next_human()
        {
            table.forfeit(person, Ending::Abandonment);
            self.record_if_finished(now);
        }
        self.unfinished = None;
    }

    /// If the game has just ended, counts it and puts it among the past games. That happens only
    /// here, and in one change of the state, which is why a game is kept and counted exactly once.
    pub(crate) fn record_if_finished(&mut self, now: Option<u64>) {
        let Some(table) = self.unfinished.take_if(|table| table.outcome().is_some()) else {
            return;
        };
        if let Some(level) = table.counts_for()
            && let Some(won) = table.is_won_by_person()
        {
            let tally = self.tallies.entry(level.to_owned()).or_default();
            let count = if won { &mut tally.wins } else { &mut tally.losses };
            *count = count.saturating_add(1);
        }
        let past = PastGame { table: table.clone(), ended: now, record: None };
        self.rate(&past);
        self.unfiled.push(past);
        self.finished = Some(table);
    }

    /// Takes a finished game into the rating, if it is a rated one.
    pub(crate) fn rate(&mut self, game: &PastGame) {
        if let Some(elo) = game.table.rival_elo
            && let Some(won) = game.table.is_won_by_person()
        {
            self.rating.add_result(elo, won);
            self.last_rated = self.last_rated.max(game.ended);
        }
    }

    pub(crate) fn has_same_games(&self, other: &Self) -> bool {
        self.games_started == other.games_started
            && self.unfinished == other.unfinished
            && self.finished == other.finished
    }

    /// Takes over what `ours` has changed since `base`, where this state has not changed it too.
    pub(crate) fn keep_changes(&mut self, base: &Self, ours: Self) {
        if ours.hints != base.hints {
            self.hints = ours.hints;
        }
        if ours.puzzles != base.puzzles && self.puzzles == base.puzzles {
            self.puzzles = ours.puzzles;
        }
        if !self.has_same_games(base) {
            return;
        }
        self.unfinished = ours.unfinished;
        self.finished = ours.finished;
        self.games_started = ours.games_started;
        self.last_openers = ours.last_openers;
        self.choices = ours.choices;
        if ours.rating != base.rating {
            self.rating = ours.rating;
            self.last_rated = ours.last_rated;
        }
        let new_games = ours.unfiled.into_iter().filter(|game| !base.unfiled.contains(game));
        self.unfiled.extend(new_games);

        // The other window has ended no game, so if its statistics differ it has reset them. Only
        // the results that we have added since `base` are kept then.
        let was_reset = self.tallies != base.tallies;
        self.tallies = ours.tallies;
        if was_reset {
            for (level, tally) in &mut self.tallies {
                let old = base.tallies.get(level).copied().unwrap_or_default();
                tally.wins = tally.wins.saturating_sub(old.wins);
                tally.losses = tally.losses.saturating_sub(old.losses);
            }
            self.tallies.retain(|_, tally| *tally != Tally::default());
        }
    }

    fn setup_with_opener(&self, new: &NewGame, seed: u64) -> Result<Setup, SessionError> {
        let setup = new.setup()?;
        let players = setup.player_count();
        let first = match (new.first, self.last_openers.get(&players)) {
            (Some(chosen), _) => chosen,
            (None, Some(last)) if take_turns_opening(&new.seats) => last.next(players),
            (None, _) => Player::ALL[Random::stream(seed, OPENER_STREAM).below(players.get())],
        };
        Ok(setup.with_first(first)?)
    }
}

/// Whether these seats take turns at opening, rather than drawing for every game.
fn take_turns_opening(seats: &[Seat]) -> bool {
    seats.len() > 2 || seats.iter().all(|seat| *seat == Seat::Human)
}
