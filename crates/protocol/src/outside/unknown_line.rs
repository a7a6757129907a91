//! An answer that never comes may have come misspelt, as `bestmove: e2`.

use crate::line::quoted;

/// The last line that was not understood while an answer was awaited. Such lines are no fault by
/// themselves, since engines may print what they like.
#[derive(Default)]
pub(super) struct UnknownLine(Option<String>);

impl UnknownLine {
    pub(super) fn note(&mut self, line: &str) {
        if !line.is_empty() {
            self.0 = Some(quoted(line));
        }
    }

    /// The reason why no answer came, with the line if there was one.
    pub(super) fn explain(&self, reason: String) -> String {
        match &self.0 {
            Some(line) => format!("the engine's line `{line}` was not understood, and {reason}"),
            None => reason,
        }
    }
}
