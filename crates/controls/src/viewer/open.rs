//! Games that come from outside: files, pasted text and links.

use quoridor_puzzles::PuzzleId;
use quoridor_records::{Link, ReadError, ReadOptions, Reader, Record};
use quoridor_rules::{Game, Position};
use serde::{Deserialize, Serialize};

use super::Viewer;
use super::viewed_game::ViewedGame;
use crate::facing::Facing;
use crate::{Controls, words};

/// A link to a puzzle is this and its id.
pub(crate) const PUZZLE_LINK: &str = "puzzle=";

/// What something from outside turns out to be.
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub(crate) enum Opened {
    Games(Viewer),
    Puzzle(PuzzleId),
    Nothing,
    /// With the reason.
    Refused(String),
}

/// The games of a file that the viewer does not hold.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Omissions {
    /// A sentence for each game that could not be read.
    faults: Vec<String>,
    /// Whether the file goes on after [`Controls::MAX_GAMES`] games.
    is_cut: bool,
}

impl Omissions {
    /// What is missing in a few words, if anything is.
    pub(super) fn summary(&self) -> Option<String> {
        let (faults, limit) = (self.faults.len(), Controls::MAX_GAMES);
        match (faults, self.is_cut) {
            (0, false) => None,
            (0, true) => Some(format!("Only the first {limit} games are here")),
            (_, false) => Some(format!("{} left out", words::count(faults, "game"))),
            (_, true) => Some(format!("{faults} of the first {limit} games left out")),
        }
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let mut sentences = self.faults.clone();
        if self.is_cut {
            sentences
                .push(format!("The games after number {} were not read.", Controls::MAX_GAMES));
        }
        sentences
    }
}

pub(crate) fn link(text: &str) -> Opened {
    let text = text.trim();
    if text.is_empty() {
        return Opened::Nothing;
    }
    let opened = match text.to_lowercase().strip_prefix(PUZZLE_LINK) {
        Some(id) => {
            let id = id.trim_end_matches(|c: char| c.is_ascii_punctuation());
            id.parse::<PuzzleId>().map(Opened::Puzzle).map_err(|why| why.to_string())
        }
        None => text
            .parse::<Link>()
            .map(|link| Opened::Games(Viewer::of_link(&link)))
            .map_err(|why| why.to_string()),
    };
    opened.unwrap_or_else(|why| Opened::Refused(format!("cannot open the link: {why}")))
}

pub(crate) fn pasted(text: &str) -> Opened {
    let text = text.trim();
    let is_one_word = !text.is_empty() && !text.contains(char::is_whitespace);
    if is_one_word {
        if let Some(fragment) = fragment_of(text) {
            return link(fragment);
        }
        if let opened @ (Opened::Games(_) | Opened::Puzzle(_)) = link(text) {
            return opened;
        }
    }
    let has_fields = text.matches('/').count() >= 4 && !text.contains("://");
    if has_fields && !text.contains(['\n', '[', '{', '#']) {
        return position(text);
    }
    // A record may quote an address, so one within a sentence is tried last.
    match (file(text.as_bytes()), text.split_whitespace().find_map(address_fragment)) {
        (Opened::Refused(_), Some(fragment)) => link(fragment),
        (opened, _) => opened,
    }
}

/// What follows the `#` of a word that is an address, or that begins with `#`.
fn fragment_of(word: &str) -> Option<&str> {
    let fragment = word.strip_prefix('#').or_else(|| address_fragment(word));
    fragment.filter(|fragment| !fragment.is_empty())
}

/// What follows the `#` of an address, with or without its scheme: `example.org/game/#e2e8`.
fn address_fragment(word: &str) -> Option<&str> {
    let (address, fragment) = word.split_once('#')?;
    // In `1.e2#good`, a number stands before the dot.
    let is_host = address.contains(['.', ':']) && address.starts_with(char::is_alphabetic);
    let is_json = address.contains('{');
    let is_address = (is_host || address.contains('/')) && !is_json;
    (is_address && !fragment.is_empty()).then_some(fragment)
}

fn position(text: &str) -> Opened {
    match text.parse::<Position>() {
        Ok(position) => {
            Opened::Games(Viewer::for_analysis(&Game::new(position), Facing::upright(&position)))
        }
        Err(why) => Opened::Refused(format!("cannot open the position: {why}")),
    }
}

pub(crate) fn file(bytes: &[u8]) -> Opened {
    records(Reader::new(bytes, ReadOptions::new()))
}

/// A bad game does not hide the good ones.
pub(crate) fn records(games: impl IntoIterator<Item = Result<Record, ReadError>>) -> Opened {
    let mut games = games.into_iter();
    let mut viewed = Vec::new();
    let mut faults = Vec::new();
    for (number, game) in (1..).zip(games.by_ref().take(Controls::MAX_GAMES)) {
        match game {
            Ok(record) => viewed.push(ViewedGame::of_record(record)),
            Err(why) => faults.push((number, why)),
        }
    }
    if viewed.is_empty() {
        return match &faults[..] {
            [] => Opened::Refused("cannot open the record: it has no game".to_owned()),
            [(_, why)] => Opened::Refused(format!("cannot open the record: {why}")),
            [(_, why), ..] => Opened::Refused(format!(
                "cannot open any of {} games. The first fails at {why}",
                faults.len()
            )),
        };
    }
    let name = |(number, why): &(usize, _)| words::sentence(format_args!("game {number}, {why}"));
    let omissions =
        Omissions { faults: faults.iter().map(name).collect(), is_cut: games.next().is_some() };
    Opened::Games(Viewer { omissions, ..Viewer::new(viewed, 0) })
}
