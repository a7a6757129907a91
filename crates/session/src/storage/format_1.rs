//! Format 1, which had no ratings and kept one finished game.

use std::collections::BTreeMap;

use quoridor_rules::{Game, Player};
use serde::Deserialize;

use super::format_2::{self, Past, Stop};
use crate::{Rating, Seat, sitting};

#[derive(Deserialize)]
pub(super) struct Save {
    unfinished: Option<Table>,
    finished: Option<Table>,
    games_started: u64,
    tallies: BTreeMap<String, (u32, u32)>,
    last_openers: BTreeMap<u8, Player>,
    choices: Option<Choices>,
    hints: bool,
}

#[derive(Deserialize)]
struct Table {
    game: Game,
    seats: Vec<Seat>,
    seed: u64,
    number: u64,
    counts: bool,
    stopped: Option<Stop>,
}

#[derive(Deserialize)]
struct Choices {
    seats: Vec<Seat>,
    size: u8,
    walls: Option<u8>,
}

/// The finished game becomes the first of the past games.
impl From<Save> for format_2::Save {
    fn from(old: Save) -> Self {
        let finished = old.finished.map(format_2::Table::from);
        let first = finished.clone().map(|table| Past { table, ended: None, record: None });
        let choices =
            |Choices { seats, size, walls }| sitting::Choices { seats, size, walls, rated: false };
        Self {
            unfinished: old.unfinished.map(format_2::Table::from),
            finished,
            games_started: old.games_started,
            tallies: old.tallies,
            last_openers: old.last_openers,
            choices: old.choices.map(choices),
            hints: old.hints,
            rating: Rating::default().into(),
            _last_rated: None,
            puzzle_rating: None,
            puzzles_tried: Vec::new(),
            volumes: 0,
            unfiled: first.into_iter().collect(),
        }
    }
}

impl From<Table> for format_2::Table {
    fn from(Table { game, seats, seed, number, counts, stopped }: Table) -> Self {
        Self { game, seats, seed, number, counts, stopped, rival_elo: None }
    }
}
