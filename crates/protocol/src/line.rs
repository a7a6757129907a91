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

/// The next line, or none at the end of the input. Bytes that are not UTF-8 are replaced.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)?;
    if length as u64 > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        return Ok(Some(Line::TooLong));
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok((length > 0).then(|| Line::Text(text.trim_start_matches('\u{feff}').trim().to_owned())))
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

#[cfg(test)]
mod tests {
    #[test]
    fn direction_marks_go_no_further() {
        assert_eq!(super::excerpt("a\u{1b}b\u{61c}c\u{200f}d\u{202e}e\u{2066}é"), "a b c d e é");
    }
}
