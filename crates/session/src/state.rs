//! All that a session remembers, and how games come and go in it.

use std::collections::BTreeMap;

use quoridor_bot_api::Random;
use quoridor_rules::{Game, Player, PlayerCount, Setup};
use serde::{Deserialize, Serialize};

use crate::save::Save;
use crate::seat::lone_bot;
use crate::{NewGame, Seat, SessionError, Table, Tally};

/// The stream of a game's seed that draws the opener. Plies use the streams from 0 up.
const OPENER_STREAM: u64 = u64::MAX;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Save", try_from = "Save")]
pub(crate) struct State {
    pub(crate) unfinished: Option<Table>,
    pub(crate) finished: Option<Table>,
    pub(crate) games_started: u64,
    pub(crate) tallies: BTreeMap<String, Tally>,
    /// Who opened the last game that takes turns at opening, for each number of players.
    pub(crate) last_openers: BTreeMap<PlayerCount, Player>,
    pub(crate) choices: Option<NewGame>,
    pub(crate) hints: bool,
}

impl State {
    /// The table that those choices and that seed would give now.
    pub(crate) fn lay_table(
        &self,
        new: &NewGame,
        seed: u64,
        levels: &[String],
    ) -> Result<Table, SessionError> {
        let game = match &new.from {
            Some(game) => game.clone(),
            None => Game::from(self.with_opener(new, seed)?),
        };
        let counts = new.may_count
            && game.moves().is_empty()
            && game.start().setup().is_some_and(Setup::is_standard)
            && is_against_level(&new.seats, levels);
        let number = self.games_started.wrapping_add(1);
        let table = Table { game, seats: new.seats.clone(), seed, number, counts, stopped: None };
        table.check()?;
        if table.outcome().is_some() { Err(SessionError::AlreadyOver) } else { Ok(table) }
    }

    pub(crate) fn begin(&mut self, new: &NewGame, table: Table) {
        if new.from.is_none() {
            let start = table.game.start();
            if rotates(&new.seats) {
                self.last_openers.insert(start.player_count(), start.turn());
            }
            self.choices = Some(NewGame { first: None, may_count: true, ..new.clone() });
        }
        self.games_started = table.number;
        self.unfinished = Some(table);
    }

    /// If the game has just ended, counts it and puts it away. The two happen only here, and
    /// together, which is why a result is counted exactly once.
    pub(crate) fn settle(&mut self) {
        let Some(table) = self.unfinished.take_if(|table| table.outcome().is_some()) else {
            return;
        };
        if let (Some(level), Some(outcome)) = (table.counts_for(), table.outcome()) {
            let tally = self.tallies.entry(level.to_owned()).or_default();
            let won = *table.seat(outcome.winner) == Seat::Human;
            let count = if won { &mut tally.wins } else { &mut tally.losses };
            *count = count.saturating_add(1);
        }
        self.finished = Some(table);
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
        if !self.has_same_games(base) {
            return;
        }
        // Without a game's end, statistics change only by a reset. Our new results outlast it.
        let was_reset = self.tallies != base.tallies;
        *self = Self { hints: self.hints, ..ours };
        if was_reset {
            for (level, tally) in &mut self.tallies {
                let old = base.tallies.get(level).copied().unwrap_or_default();
                tally.wins = tally.wins.saturating_sub(old.wins);
                tally.losses = tally.losses.saturating_sub(old.losses);
            }
            self.tallies.retain(|_, tally| *tally != Tally::default());
        }
    }

    fn with_opener(&self, new: &NewGame, seed: u64) -> Result<Setup, SessionError> {
        let setup = new.setup()?;
        let players = setup.player_count();
        let first = match (new.first, self.last_openers.get(&players)) {
            (Some(chosen), _) => chosen,
            (None, Some(last)) if rotates(&new.seats) => last.next(players),
            (None, _) => Player::ALL[Random::stream(seed, OPENER_STREAM).below(players.get())],
        };
        Ok(setup.with_first(first)?)
    }
}

pub(crate) fn is_against_level(seats: &[Seat], levels: &[String]) -> bool {
    lone_bot(seats).is_some_and(|(_, bot)| levels.iter().any(|level| level == bot))
}

/// Whether these seats take turns at opening, rather than drawing for every game.
fn rotates(seats: &[Seat]) -> bool {
    seats.len() > 2 || seats.iter().all(|seat| *seat == Seat::Human)
}
