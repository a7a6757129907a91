//! The lines of a protocol.

use std::io::{self, BufRead};

const MAX_LINE_BYTES: usize = 1 << 20;

/// The most characters of outside text that a reply or a reason quotes.
const QUOTED_CHARS: usize = 200;

pub(crate) const TOO_LONG: &str = "a line has at most 1 MiB";

#[derive(Debug)]
pub(crate) enum Line {
    Text(String),
    /// A line over the limit, the rest of which is still to be read.
    TooLong,
}

impl Line {
    /// The line for a log: its text, or a note that it was too long.
    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::TooLong => "(1 MiB of a longer line is left out)",
        }
    }
}

/// The next line with its indentation, or none at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let line = quoridor_text::read_line(input, MAX_LINE_BYTES)?;
    Ok(line.map(|line| line.text().map_or(Line::TooLong, Line::Text)))
}

/// Outside text as a reply or a reason quotes it.
pub(crate) fn quoted(text: &str) -> String {
    quoridor_text::excerpt(text, QUOTED_CHARS)
}
