//! JSON and JSON Lines.
//!
//! `documents` gives the values at the top of the file. Each is a game, or a list or an object with
//! games somewhere inside, which `games` tells apart. `moves` finds the words of a string or a list,
//! and `value` walks the text.

mod documents;
mod games;
mod moves;
mod value;

use std::io::Read;

use self::documents::Documents;
use self::games::{Container, Found, visit};
use self::value::value_length;
use super::ReadOptions;
use super::error::{ReadError, Reason};
use super::game::is_tag_line;
use super::limits::MAX_JSON_DEPTH;
use super::lines::Lines;
use crate::Record;

#[derive(Debug)]
pub(super) struct JsonReader {
    documents: Documents,
    options: ReadOptions,
    /// The containers of the present document that are being read, each within the one before it.
    open: Vec<Container>,
}

impl JsonReader {
    /// A reader, if these first lines are JSON and not comments in braces or lists among text.
    pub(super) fn recognise(sample: &str, options: ReadOptions) -> Option<Self> {
        let text = sample.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let mut after_breaks = text.match_indices('\n').map(|(at, _)| &text[at..]);
        // Taken for free text, an object below a title would be lost in a comment.
        let has_object = after_breaks.any(starts_with_object) && !text.lines().any(is_tag_line);
        let is_json =
            starts_with_object(text) || has_object || text.starts_with('[') && are_lists(text);
        is_json.then(|| Self { documents: Documents::default(), options, open: Vec::new() })
    }

    pub(super) fn next(
        &mut self,
        lines: &mut Lines<dyn Read + '_>,
    ) -> Option<Result<Record, ReadError>> {
        loop {
            let depth = self.open.len();
            let found = if let Some(container) = self.open.last_mut() {
                let Some(value) = container.next_child(self.documents.text(), self.options) else {
                    self.open.pop();
                    continue;
                };
                if depth > MAX_JSON_DEPTH {
                    self.open.pop();
                    return Some(Err(Reason::DeepJson.on_line(value.line)));
                }
                visit(value, self.options)
            } else {
                match self.documents.next(lines)? {
                    Ok(value) => visit(value, self.options),
                    Err(error) => return Some(Err(error)),
                }
            };
            match found {
                Found::Game(game) => return Some(game),
                Found::Games(container) => self.open.push(container),
            }
        }
    }
}

/// Whether the text is nothing but JSON lists, of which the last may be cut short.
fn are_lists(mut text: &str) -> bool {
    while text.starts_with(['[', '{']) {
        match value_length(text) {
            Ok(length) => text = text[length..].trim_start_matches([',', ' ', '\t', '\n']),
            Err(error) => return error.is_eof(),
        }
    }
    text.is_empty()
}

/// Whether the text starts, perhaps within lists, with a brace, a name in quotes and a colon.
fn starts_with_object(text: &str) -> bool {
    const QUOTES: [char; 2] = ['"', '\''];
    let Some(object) = text.trim_start_matches(['[', ' ', '\t', '\n']).strip_prefix('{') else {
        return false;
    };
    let name = object.trim_start().strip_prefix(QUOTES).and_then(|name| name.split_once(QUOTES));
    name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}
