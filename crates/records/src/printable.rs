//! Outside text, made safe to keep and to quote.

use quoridor_text::{excerpt, is_printable};

/// The most characters of a record that an error quotes.
const QUOTED_CHARS: usize = 40;

/// The characters of a tag or a comment that a record keeps. Tabs and line ends become spaces.
pub(crate) fn kept_chars(text: &str) -> impl Iterator<Item = char> {
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|&c| is_printable(c))
}

/// A part of a record as an error quotes it.
pub(crate) fn quoted(text: &str) -> String {
    excerpt(text, QUOTED_CHARS)
}
