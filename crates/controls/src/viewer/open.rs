//! Games that come from outside: files, pasted text and links.

use quoridor_records::{ReadError, ReadOptions, Reader, Record, from_link};
use quoridor_rules::{Game, Position};

use super::{Exhibit, Viewer};
use crate::effect::Effect;
use crate::{Controls, words};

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

pub(crate) fn file(bytes: &[u8]) -> Effect {
    records(Reader::new(bytes, ReadOptions::new()))
}

/// A bad game does not hide the good ones; the viewer tells of the first.
pub(crate) fn records(games: impl IntoIterator<Item = Result<Record, ReadError>>) -> Effect {
    let mut games = games.into_iter();
    let (mut exhibits, mut faults) = (Vec::new(), Vec::new());
    for game in games.by_ref().take(Controls::MAX_GAMES) {
        match game {
            Ok(record) => exhibits.push(Exhibit::new(record)),
            Err(why) => faults.push(why),
        }
    }
    if exhibits.is_empty() {
        let why = faults.first().map_or("it has no game".to_owned(), ToString::to_string);
        return Effect::refusal(format_args!("cannot open the record: {why}"));
    }
    let count = words::count(faults.len(), "game");
    let left_out =
        faults.first().map(|why| words::sentence(format_args!("{count} left out: {why}")));
    let cut =
        games.next().map(|_| format!("Only the first {} games are here.", Controls::MAX_GAMES));
    let remarks = left_out.into_iter().chain(cut).collect();
    Effect::View(Viewer { remarks, ..Viewer::new(exhibits, 0) })
}
