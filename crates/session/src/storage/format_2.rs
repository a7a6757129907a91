//! Format 2, whose save held the statistics and the ratings as numbers.

use std::collections::BTreeMap;

use quoridor_rules::{Game, Player};
use serde::Deserialize;

use super::OldCounts;
use crate::digest::{digest, digest_of_moves};
use crate::error::Invalid;
use crate::facts::StoredRating;
use crate::past_game::read_record;
use crate::sitting::{Choices, Sitting};
use crate::{Ending, Outcome, PastGame, Seat};

#[derive(Deserialize)]
pub(super) struct Save {
    pub(super) unfinished: Option<Table>,
    pub(super) finished: Option<Table>,
    pub(super) games_started: u64,
    pub(super) tallies: BTreeMap<String, (u32, u32)>,
    pub(super) last_openers: BTreeMap<u8, Player>,
    pub(super) choices: Option<Choices>,
    pub(super) hints: bool,
    pub(super) rating: StoredRating,
    pub(super) _last_rated: Option<u64>,
    pub(super) puzzle_rating: Option<StoredRating>,
    pub(super) puzzles_tried: Vec<u32>,
    pub(super) volumes: u32,
    pub(super) unfiled: Vec<Past>,
}

#[derive(Deserialize)]
pub(super) struct Past {
    pub(super) table: Table,
    pub(super) ended: Option<u64>,
    pub(super) record: Option<String>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Table {
    pub(super) game: Game,
    pub(super) seats: Vec<Seat>,
    pub(super) seed: u64,
    /// Counts the games that the profile began, from 1. An imported game has 0.
    pub(super) number: u64,
    pub(super) counts: bool,
    pub(super) stopped: Option<Stop>,
    pub(super) rival_elo: Option<u32>,
}

/// How a game ended without a pawn reaching its goal.
#[derive(Clone, Copy, Deserialize)]
pub(super) enum Stop {
    Resignation { player: Player, winner: Player },
    Decided,
    Timeout { player: Player, winner: Player },
    Abandonment { player: Player, winner: Player },
}

impl Save {
    pub(super) fn load(self) -> Result<(Sitting, OldCounts), Invalid> {
        if !self.puzzle_rating.iter().chain([&self.rating]).all(StoredRating::is_sound) {
            return Err("a rating is out of range".into());
        }
        let finished = self.finished.map(|table| Past { table, ended: None, record: None });
        let sitting = Sitting {
            unfinished: self.unfinished.map(|table| table.load(None)).transpose()?,
            finished: finished.map(Past::load).transpose()?,
            games_started: self.games_started,
            last_openers: self.last_openers,
            choices: self.choices.map(Choices::load).transpose()?,
            unfiled_facts: Vec::new(),
            unfiled_games: self.unfiled.into_iter().map(Past::load).collect::<Result<_, _>>()?,
        };
        let old_counts = OldCounts {
            tallies: self.tallies,
            hints: self.hints,
            rating: self.rating,
            puzzles: self.puzzle_rating.map(|it| (it, self.puzzles_tried.into_iter().collect())),
            volumes: self.volumes,
        };
        Ok((sitting.checked()?, old_counts))
    }
}

impl Past {
    pub(super) fn load(self) -> Result<PastGame, Invalid> {
        let mut table = self.table.load(self.ended)?;
        if let Some(record) = self.record.as_deref().and_then(read_record) {
            table.take_names(&record);
        }
        let game = PastGame { record: self.record, ..PastGame::new(table, self.ended) };
        if !game.is_sound() {
            return Err("a finished game has not ended, or ends after the year 9999".into());
        }
        Ok(game)
    }
}

impl Table {
    /// The id follows from what is stored, so that every copy of a profile gives its games the same.
    fn load(self, ended: Option<u64>) -> Result<crate::Table, Invalid> {
        let Self { game, seats, seed, number, counts, stopped, rival_elo } = self;
        let (moves, ended) = (digest_of_moves(&game), ended.unwrap_or(0));
        let players: String = seats.iter().map(Seat::to_string).collect();
        let id = digest(format_args!("{seed} {number} {moves} {ended} {players}"));
        let id = (number > 0).then_some(id);
        let early_outcome = stopped.map(|stop| stop.outcome(&game));
        let table = crate::Table::new(game, seats)?;
        Ok(crate::Table { early_outcome, seed, id, counts, rival_elo, ..table }.checked()?)
    }
}

impl Stop {
    /// The outcome, which has yet to be checked.
    fn outcome(self, game: &Game) -> Outcome {
        let (winner, ending) = match self {
            Self::Decided => (game.position().decided().unwrap_or(Player::One), Ending::Decided),
            Self::Resignation { player, winner } => (winner, Ending::Resignation(player)),
            Self::Timeout { player, winner } => (winner, Ending::Timeout(player)),
            Self::Abandonment { player, winner } => (winner, Ending::Abandonment(player)),
        };
        Outcome { winner, ending }
    }
}
