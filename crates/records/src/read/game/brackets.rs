//! Finds where a tag, a comment or a side line ends.

use std::io::Read;

use super::header::Tag;
use crate::printable::quoted;
use crate::read::error::Reason;
use crate::read::limits::{MAX_GAME_BYTES, MAX_JOINED_LINES};
use crate::read::lines::Lines;
use crate::record::is_name_char;
use crate::spelling::looks_like_move;
use crate::{MAX_NESTING, TreeError};

pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Closing {
    /// The bracket closes after that many bytes.
    After(usize),
    NotYet,
    Never(Reason),
}

/// Follows a `{comment}` or a `(side line)` from its opening bracket, over one text or several.
#[derive(Debug, Default)]
pub(super) struct Bracket {
    side_lines: usize,
    in_comment: bool,
}

impl Bracket {
    pub(super) fn follow(&mut self, text: &str) -> Closing {
        for (index, byte) in text.bytes().enumerate() {
            match byte {
                // Comments do not nest, so the first should have ended before the second.
                b'{' if self.in_comment => return Closing::Never(Reason::OpenComment),
                b'{' => self.in_comment = true,
                b'}' => self.in_comment = false,
                b'(' if !self.in_comment => self.side_lines += 1,
                b')' if !self.in_comment => self.side_lines = self.side_lines.saturating_sub(1),
                _ => continue,
            }
            if self.side_lines > MAX_NESTING {
                return Closing::Never(Reason::Tree(TreeError::TooDeep));
            }
            if self.side_lines == 0 && !self.in_comment {
                return Closing::After(index + 1);
            }
        }
        Closing::NotYet
    }

    pub(super) const fn left_open(&self) -> Reason {
        if self.in_comment { Reason::OpenComment } else { Reason::OpenSideLine }
    }
}

/// Adds to the text the lines that it takes to close the bracket at that offset, and says whether it
/// is closed. If it was left open, as a tag or an empty line in a side line shows, the lines stay.
pub(super) fn join_lines(text: &mut String, at: usize, lines: &mut Lines<dyn Read + '_>) -> bool {
    let mut bracket = Bracket::default();
    let mut closing = bracket.follow(&text[at..]);
    let mut bytes = text.len();
    let mut count = 0;
    while closing == Closing::NotYet && count < MAX_JOINED_LINES {
        let Some(line) = lines.peek(count) else { break };
        bytes += line.text.len();
        let is_gap = !bracket.in_comment && line.text.trim().is_empty();
        if is_gap || is_tag_line(&line.text) || line.is_cut || bytes > MAX_GAME_BYTES {
            break;
        }
        closing = bracket.follow(&line.text);
        count += 1;
    }
    let is_closed = matches!(closing, Closing::After(_));
    if is_closed {
        lines.append_to(text, count);
    }
    is_closed
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '„')
}

/// Whether the line starts with a tag whose value is in quotes.
pub(in crate::read) fn is_tag_line(line: &str) -> bool {
    tag_name(line.trim_start()).is_some_and(|(_, rest)| rest.starts_with('"'))
}

/// The tag at the start of the text, and its length. One that is not closed takes the whole line.
pub(super) fn read_tag(text: &str, line: u64) -> Option<(Result<Tag, Reason>, usize)> {
    let (name, rest) = tag_name(text)?;
    Some(match tag_body(rest) {
        Some((value, after)) => (Ok(Tag::new(line, name, &value)), text.len() - after.len()),
        None => (Err(Reason::OpenTag(quoted(name))), text.find(LINE_ENDS).unwrap_or(text.len())),
    })
}

/// The name of the tag at the start of the text, and all that follows the name.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|c| !is_name_char(c))?);
    let is_quoted = rest.trim_start().starts_with('"');
    let is_name = || name.len() > 1 && name.starts_with(char::is_alphabetic) && name != "pass";
    let is_tag = is_quoted || rest.starts_with(' ') && is_name() && !looks_like_move(name);
    (is_tag && !name.is_empty()).then_some((name, rest.trim_start()))
}

/// A tag's value, and what follows its closing bracket on the same line.
fn tag_body(text: &str) -> Option<(String, &str)> {
    let Some(quoted) = text.strip_prefix('"') else {
        let (value, rest) = text.split_at(text.find([']', '\n', '\r'])?);
        return Some((value.trim().trim_matches(is_quote).to_owned(), rest.strip_prefix(']')?));
    };
    let mut value = String::new();
    let mut chars = quoted.chars();
    loop {
        match (chars.next()?, chars.as_str()) {
            ('\n' | '\r', _) => return None,
            ('\\', rest) if rest.starts_with(['"', '\\']) => value.extend(chars.next()),
            ('"', rest) if rest.trim_start().starts_with(']') => {
                return Some((value, &rest.trim_start()[1..]));
            }
            (c, _) => value.push(c),
        }
    }
}
