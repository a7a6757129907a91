//! Lines from standard input, however they are typed or piped.

use std::io::{self, BufRead, Read, stdin};

use quoridor_text::read_line;

use crate::failure::{Failure, Result};
use crate::output;

/// A longer line is refused and skipped, never held in memory.
const MAX_LINE_BYTES: usize = 1000;
/// A line that goes on for longer than this is taken to have no end.
const MAX_SKIPPED_BYTES: u64 = 100_000_000;

/// Prints the question and reads the answer, trimmed; `None` at end of input.
pub(super) fn ask(question: &str) -> Result<Option<String>> {
    loop {
        output::line(question)?;
        let line =
            read_line(&mut stdin().lock(), MAX_LINE_BYTES).map_err(|why| unreadable(&why))?;
        let Some(line) = line else { return Ok(None) };
        if let Some(text) = line.text() {
            return Ok(Some(text.trim_start().to_owned()));
        }
        output::line(format_args!("That line is longer than {MAX_LINE_BYTES} bytes."))?;
        let mut limited = stdin().lock().take(MAX_SKIPPED_BYTES);
        limited.skip_until(b'\n').map_err(|why| unreadable(&why))?;
        if limited.limit() == 0 {
            return Err(Failure::data("the input has a line without end"));
        }
    }
}

fn unreadable(why: &io::Error) -> Failure {
    Failure::data(format_args!("cannot read the input: {why}"))
}
