//! Reads server-sent events from the pieces in which they come.

use std::time::Duration;

use crate::Call;

/// How often a server writes to a quiet stream, to show that it is still there.
pub const KEEP_ALIVE: Duration = Duration::from_secs(8);

#[derive(Debug, Default)]
pub(crate) struct Events {
    /// The beginning of a line.
    line: String,
    /// The data of the event so far.
    data: String,
}

impl Events {
    /// The data of the last event that this piece completes. Each is a whole state, so those before
    /// it do not matter.
    pub(crate) fn read(&mut self, piece: &str) -> Result<Option<String>, String> {
        let mut last = None;
        for part in piece.split_inclusive('\n') {
            if self.line.len() + self.data.len() + part.len() > Call::MAX_BYTES {
                return Err(format!("an event has more than {} bytes", Call::MAX_BYTES));
            }
            self.line += part;
            let Some(line) = self.line.strip_suffix('\n') else { break };
            if let Some(data) = line.strip_prefix("data:") {
                self.data.extend([data, "\n"]);
            } else if line.trim_end_matches('\r').is_empty() && !self.data.is_empty() {
                last = Some(std::mem::take(&mut self.data));
            }
            self.line.clear();
        }
        Ok(last)
    }
}
