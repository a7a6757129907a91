//! Reading and writing records.

use quoridor_records::{GameTree, ReadError, ReadOptions, Reader, Record, opening_name};
use quoridor_rules::{Game, Move, Player};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, game, json, parse, reason};

#[derive(Serialize)]
#[serde(untagged)]
enum Item<'a> {
    Game {
        #[serde(flatten)]
        game: &'a Game,
        winner: Option<Player>,
        tags: Vec<(&'a str, &'a str)>,
        opening: Option<&'a str>,
        notes: Vec<String>,
        text: String,
        nodes: Vec<Node>,
    },
    Error {
        error: String,
        line: u64,
        ply: Option<usize>,
    },
}

/// The place of its parent in the list, its move, its comment and its signs.
type Node = (Option<usize>, Option<Move>, Option<String>, Option<String>);

/// A tree as a list with each node after its parent, since JSON cannot nest as deep as a game is long.
fn nodes(tree: &GameTree) -> Vec<Node> {
    let mut order = vec![(None, tree.root())];
    let mut next = 0;
    while let Some(&(_, node)) = order.get(next) {
        order.extend(tree.children(node).iter().map(|&child| (Some(next), child)));
        next += 1;
    }
    let owned = |text: Option<&str>| text.map(str::to_owned);
    let describe = |(parent, node)| {
        (parent, tree.last_move(node), owned(tree.comment(node)), owned(tree.signs(node)))
    };
    order.into_iter().map(describe).collect()
}

/// A line of JSON for each game in those bytes. `start` gives the board where nothing else does.
#[wasm_bindgen]
pub fn read(bytes: &[u8], start: &str, notation: Option<String>) -> Result<Vec<String>> {
    let mut options = ReadOptions::new().with_setup(parse(start)?.setup().unwrap_or_default());
    if let Some(notation) = notation {
        options = options.with_notation(notation.parse().map_err(reason)?);
    }
    let item = |result: std::result::Result<Record, ReadError>| match result {
        Ok(record) => json(&Item::Game {
            game: record.game(),
            winner: record.winner(),
            tags: record.tags().collect(),
            opening: opening_name(record.game()),
            notes: record.notes().iter().map(ToString::to_string).collect(),
            text: record.to_string(),
            nodes: nodes(&record.to_tree()),
        }),
        Err(error) => {
            json(&Item::Error { error: error.to_string(), line: error.line(), ply: error.ply() })
        }
    };
    Reader::new(bytes, options).map(item).collect()
}

/// The text of a record. `tags` is the JSON of a list of names and values.
#[wasm_bindgen]
pub fn write(start: &str, moves: &str, winner: Option<f64>, tags: &str) -> Result<String> {
    let game = game(start, moves)?;
    let players = game.start().player_count();
    let seated = |number: f64| {
        let player = players.players().find(|player| i64::from(player.number()) == number as i64);
        player.ok_or_else(|| format!("players are numbered from 1 to {players}"))
    };
    let mut record = Record::new(game).with_winner(winner.map(seated).transpose()?);
    for (name, value) in serde_json::from_str::<Vec<(String, String)>>(tags).map_err(reason)? {
        record = record.with_tag(&name, &value);
    }
    Ok(record.to_string())
}
