//! Games that come from outside: files, pasted text and links.

use quoridor_records::{ReadOptions, Reader, Record, from_link};
use quoridor_rules::{Game, Position};

use super::Viewer;
use crate::effect::Effect;
use crate::words;

/// The most games of one file that the viewer holds.
pub(super) const MAX_GAMES: usize = 1000;

pub(crate) fn link(text: &str) -> Effect {
    match from_link(text.trim()) {
        _ if text.trim().is_empty() => Effect::Ignored,
        Ok(game) => Effect::View(Viewer::of_link(game)),
        Err(why) => Effect::refusal(format_args!("cannot open the link: {why}")),
    }
}

pub(crate) fn pasted(text: &str) -> Effect {
    let text = text.trim();
    let is_url = text.contains("://") && !text.contains(char::is_whitespace);
    let is_position = text.matches('/').count() >= 4 && !text.contains(['\n', '[', '{', '#']);
    match text.split_once('#') {
        Some((_, fragment)) if is_url => link(fragment),
        _ if is_position && !is_url => match text.parse::<Position>() {
            Ok(position) => Effect::View(Viewer::of_link(Game::new(position))),
            Err(why) => Effect::refusal(format_args!("cannot open the position: {why}")),
        },
        _ => file(text.as_bytes()),
    }
}

/// A bad game does not hide the good ones; the viewer tells of the first.
pub(crate) fn file(bytes: &[u8]) -> Effect {
    let mut records: Vec<Record> = Vec::new();
    let mut faults = Vec::new();
    for game in Reader::new(bytes, ReadOptions::new()).take(MAX_GAMES + 1) {
        match game {
            Ok(record) => records.push(record),
            Err(why) => faults.push(why),
        }
    }
    let cut_short = records.len() + faults.len() > MAX_GAMES;
    let Some(mut viewer) = Viewer::of_records(records) else {
        return match faults.first() {
            Some(why) => Effect::refusal(format_args!("cannot open the record: {why}")),
            None => Effect::refusal("there is no game in that"),
        };
    };
    if let Some(why) = faults.first() {
        let games = words::count(faults.len(), "game");
        viewer.remarks.push(words::sentence(format_args!("{games} left out: {why}")));
    }
    viewer.cut_short |= cut_short;
    Effect::View(viewer)
}
