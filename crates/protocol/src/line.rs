//! The lines of a protocol.

use std::io::{self, BufRead};

use quoridor_text::Line;

const MAX_LINE_BYTES: usize = 1 << 20;

/// The most characters of outside text that a reply or a reason quotes.
const QUOTED_CHARS: usize = 200;

pub(crate) const TOO_LONG: &str = "a line has at most 1 MiB";

/// The next line, or none at the end of the input. Of one that is too long, the rest is still to be read.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    quoridor_text::read_line(input, MAX_LINE_BYTES)
}

/// Outside text as a reply or a reason quotes it.
pub(crate) fn quoted(text: &str) -> String {
    quoridor_text::excerpt(text, QUOTED_CHARS)
}
