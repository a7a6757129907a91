//! Games that come from outside: files, pasted text and links.

use quoridor_puzzles::PuzzleId;
use quoridor_records::{Link, ReadError, ReadOptions, Reader, Record};
use quoridor_rules::{Game, Position};
use quoridor_session::{Analysis, PastGame};
use serde::{Deserialize, Serialize};

use super::Viewer;
use super::viewed_game::ViewedGame;
use crate::facing::Facing;
use crate::{puzzle_link, words};

/// The most games of one file that the viewer holds.
pub(crate) const MAX_GAMES: usize = 1000;

/// What something from outside turns out to be.
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub(crate) enum Opened {
    Games(Viewer),
    Puzzle(PuzzleId),
}

/// The games of a file that the viewer does not hold.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Omissions {
    /// A sentence for each game that could not be read.
    errors: Vec<String>,
    /// Whether the file goes on after [`MAX_GAMES`] games.
    is_truncated: bool,
}

impl Omissions {
    /// What is missing in a few words, if anything is.
    pub(super) fn summary(&self) -> Option<String> {
        let errors = self.errors.len();
        match (errors, self.is_truncated) {
            (0, false) => None,
            (0, true) => Some(format!("Only the first {MAX_GAMES} games are here")),
            (_, false) => Some(format!("{} left out", words::count(errors, "game"))),
            (_, true) => Some(format!("{errors} of the first {MAX_GAMES} games left out")),
        }
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let mut sentences = self.errors.clone();
        if self.is_truncated {
            sentences.push(format!("The games after number {MAX_GAMES} were not read."));
        }
        sentences
    }
}

/// Opens the text after a URL's `#`: a game or a puzzle.
pub(crate) fn link(text: &str) -> Result<Opened, String> {
    let text = text.trim();
    let opened = match puzzle_link::parse(text) {
        Some(id) => id.map(Opened::Puzzle),
        None => match text.parse::<Link>() {
            Ok(link) => Ok(Opened::Games(Viewer::of_link(&link))),
            Err(why) => Err(why.to_string()),
        },
    };
    opened.map_err(|why| format!("cannot open the link: {why}"))
}

/// Opens pasted text as a link, a position or records, whichever it looks like.
pub(crate) fn pasted(text: &str) -> Result<Opened, String> {
    let text = text.trim();
    let is_one_word = !text.is_empty() && !text.contains(char::is_whitespace);
    if is_one_word {
        if let Some(fragment) = fragment_of(text) {
            return link(fragment);
        }
        if let opened @ Ok(_) = link(text) {
            return opened;
        }
    }
    let has_fields = text.matches('/').count() >= 4 && !text.contains("://");
    if has_fields && !text.contains(['\n', '[', '{', '#']) {
        let start: Position =
            text.parse().map_err(|why| format!("cannot open the position: {why}"))?;
        return Ok(Opened::Games(Viewer::for_analysis(&Game::new(start), Facing::upright(&start))));
    }
    // The reader takes a link within a sentence too, but not how it was being looked at.
    let is_one_game = || Reader::new(text.as_bytes(), ReadOptions::new()).nth(1).is_none();
    if let Some(Ok(link)) =
        text.split_whitespace().filter(|it| it.contains('#')).find_map(Link::find)
        && !text.contains(['[', '{'])
        && is_one_game()
    {
        return Ok(Opened::Games(Viewer::of_link(&link)));
    }
    // A record may quote an address, so one within a sentence is tried last.
    match (file(text.as_bytes()), text.split_whitespace().find_map(address_fragment)) {
        (Err(_), Some(fragment)) => link(fragment),
        (opened, _) => opened,
    }
}

/// Whether the text has a game with moves or from a server, so that an address in it is only quoted.
pub(crate) fn is_record(text: &str) -> bool {
    let mut records = Reader::new(text.as_bytes(), ReadOptions::new()).take(MAX_GAMES).flatten();
    records.any(|it| !it.game().moves().is_empty() || it.tag(PastGame::LINK_TAG).is_some())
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
    if is_address && !fragment.is_empty() { Some(fragment) } else { None }
}

pub(crate) fn file(bytes: &[u8]) -> Result<Opened, String> {
    records(Reader::new(bytes, ReadOptions::new()))
}

/// Opens the games that can be read, and notes the others as omissions.
pub(crate) fn records(
    games: impl IntoIterator<Item = Result<Record, ReadError>>,
) -> Result<Opened, String> {
    let mut games = games.into_iter();
    let mut viewed = Vec::new();
    let mut errors = Vec::new();
    for (number, game) in (1..).zip(games.by_ref().take(MAX_GAMES)) {
        match game {
            Ok(record) if record.tag(Analysis::TAG).is_some() => {
                viewed.push(ViewedGame::of_analysis(record));
            }
            Ok(record) => viewed.push(ViewedGame::of_record(record)),
            Err(why) => errors.push((number, why)),
        }
    }
    if viewed.is_empty() {
        return Err(match (errors.first(), errors.len()) {
            (None, _) => "cannot open the record: it has no game".to_owned(),
            (Some((_, why)), 1) => format!("cannot open the record: {why}"),
            (Some((_, why)), all) => {
                format!("cannot open any of {all} games. The first fails at {why}")
            }
        });
    }
    let describe =
        |(number, why): &(usize, _)| words::sentence(format_args!("game {number}, {why}"));
    let omissions = Omissions {
        errors: errors.iter().map(describe).collect(),
        is_truncated: games.next().is_some(),
    };
    let is_analysis = viewed[0].is_analysis;
    let mut viewer = Viewer { omissions, ..Viewer::new(viewed, 0) };
    if is_analysis {
        viewer.open_analysis();
    }
    Ok(Opened::Games(viewer))
}
