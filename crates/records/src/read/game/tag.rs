//! One tag, and reading it from its square brackets.

use std::fmt::Display;
use std::str::FromStr;

use crate::printable::{kept_chars, quoted};
use crate::read::error::{ReadError, Reason};
use crate::record::{MAX_TAG_CHARS, is_name_char, tag_value};
use crate::spelling::looks_like_move;

pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub(crate) line: u64,
    pub(crate) name: String,
    pub(crate) value: String,
}

impl Tag {
    pub(crate) fn new(line: u64, name: &str, value: &str) -> Self {
        // One character more than a record keeps shows that the value is cut.
        let value = kept_chars(value).take(MAX_TAG_CHARS + 1).collect();
        Self { line, name: tag_value(name), value }
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub(crate) fn error(&self, why: impl Display) -> ReadError {
        Reason::BadTag(quoted(&self.name), why.to_string()).on_line(self.line)
    }

    pub(super) fn parse<T: FromStr<Err: Display>>(&self) -> Result<T, ReadError> {
        self.value.trim().parse().map_err(|why| self.error(why))
    }
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '„')
}

/// Whether the line starts with a tag whose value is in quotes.
pub(crate) fn is_tag_line(line: &str) -> bool {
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
