//! Lines from a program that cannot be trusted.

use std::io::{self, BufRead, Read};

const MAX_LINE_BYTES: u64 = 1 << 20;

pub(crate) const TOO_LONG: &str = "a line has at most 1 MiB";

#[derive(Debug)]
pub(crate) enum Line {
    Text(String),
    /// The rest of it is still to be read.
    TooLong,
}

impl Line {
    /// The line for someone to read, or else the reason why it is missing.
    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::TooLong => "(1 MiB of a longer line is left out)",
        }
    }
}

/// The next line with its indentation, or none at the end of the input. Bytes that are not UTF-8
/// are replaced.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)?;
    if length as u64 > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        return Ok(Some(Line::TooLong));
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok((length > 0).then(|| Line::Text(text.trim_start_matches('\u{feff}').trim_end().to_owned())))
}

/// The start of an outside text, in letters, digits and ASCII signs: it keeps to one line of a
/// protocol, and cannot steer a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_graphic() || c.is_alphanumeric();
    let mut chars = text.chars().map(|c| if is_plain(c) { c } else { ' ' });
    let mut excerpt: String = chars.by_ref().take(200).collect();
    excerpt.extend(chars.next().map(|_| '…'));
    excerpt
}

/// All of an outside text, with whatever could steer a terminal or reorder a line spelled out.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => safe.push_str("    "),
            ' '..='~' => safe.push(c),
            _ => safe.extend(c.escape_debug()),
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    #[test]
    fn direction_marks_go_no_further() {
        assert_eq!(super::excerpt("a\u{1b}b\u{61c}c\u{200f}d\u{202e}e\u{2066}é"), "a b c d e é");
        assert_eq!(super::printable(" 'é' → \u{1b}\u{202e}\r"), r" 'é' → \u{1b}\u{202e}\r");
    }
}
