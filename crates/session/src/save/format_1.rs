//! Format 1 of the save, which had no ratings and kept one finished game.

use std::collections::BTreeMap;

use quoridor_rules::{Game, Player};
use serde::Deserialize;

use super::games::{SavedPastGame, SavedSeat, SavedStop, SavedTable};
use super::{Save, SavedChoices, SavedRating};
use crate::Rating;

#[derive(Deserialize)]
pub(super) struct SaveV1 {
    unfinished: Option<TableV1>,
    finished: Option<TableV1>,
    games_started: u64,
    tallies: BTreeMap<String, (u32, u32)>,
    last_openers: BTreeMap<u8, Player>,
    choices: Option<ChoicesV1>,
    hints: bool,
}

#[derive(Deserialize)]
struct TableV1 {
    game: Game,
    seats: Vec<SavedSeat>,
    seed: u64,
    number: u64,
    counts: bool,
    stopped: Option<SavedStop>,
}

#[derive(Deserialize)]
struct ChoicesV1 {
    seats: Vec<SavedSeat>,
    size: u8,
    walls: Option<u8>,
}

/// The finished game becomes the first of the past games.
impl From<SaveV1> for Save {
    fn from(old: SaveV1) -> Self {
        let finished = old.finished.map(SavedTable::from);
        let first =
            finished.clone().map(|table| SavedPastGame { table, ended: None, record: None });
        let choices =
            |ChoicesV1 { seats, size, walls }| SavedChoices { seats, size, walls, rated: false };
        Self {
            unfinished: old.unfinished.map(SavedTable::from),
            finished,
            games_started: old.games_started,
            tallies: old.tallies,
            last_openers: old.last_openers,
            choices: old.choices.map(choices),
            hints: old.hints,
            rating: SavedRating::from(&Rating::default()),
            last_rated: None,
            puzzle_rating: None,
            puzzles_tried: Vec::new(),
            volumes: 0,
            unfiled: first.into_iter().collect(),
        }
    }
}

impl From<TableV1> for SavedTable {
    fn from(TableV1 { game, seats, seed, number, counts, stopped }: TableV1) -> Self {
        Self { game, seats, seed, number, counts, stopped, rival_elo: None }
    }
}
