//! Lines from standard input, however they are typed or piped.

use std::io::{self, BufRead, Read, stdin};

use crate::failure::{Failure, Result};
use crate::output;

/// A longer line is refused and skipped, never held in memory.
const MAX_LINE_BYTES: usize = 1000;
/// A line that goes on for longer than this is taken to have no end.
const MAX_SKIPPED_BYTES: u64 = 100_000_000;

/// Prints the question and reads the answer, trimmed and in lower case; `None` at end of input.
pub(super) fn ask(question: &str) -> Result<Option<String>> {
    loop {
        output::line(question)?;
        let mut line = Vec::new();
        let mut limited = stdin().lock().take(MAX_LINE_BYTES as u64 + 1);
        if limited.read_until(b'\n', &mut line).map_err(|why| unreadable(&why))? == 0 {
            return Ok(None);
        }
        if line.len() <= MAX_LINE_BYTES || line.ends_with(b"\n") {
            let text = String::from_utf8_lossy(&line);
            return Ok(Some(text.trim_start_matches('\u{feff}').trim().to_lowercase()));
        }
        output::line(format_args!("That line is longer than {MAX_LINE_BYTES} bytes."))?;
        limited.set_limit(MAX_SKIPPED_BYTES);
        limited.skip_until(b'\n').map_err(|why| unreadable(&why))?;
        if limited.limit() == 0 {
            return Err(Failure::data("the input has a line without end"));
        }
    }
}

/// Asks a question that only a clear yes agrees to.
pub(super) fn confirm(question: &str) -> Result<bool> {
    Ok(matches!(ask(&format!("{question} [y/N]"))?.as_deref(), Some("y" | "yes")))
}

fn unreadable(why: &io::Error) -> Failure {
    Failure::data(format_args!("cannot read the input: {why}"))
}
