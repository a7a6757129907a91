//! Characters to numbered lines.

use std::collections::VecDeque;
use std::io::Read;

use super::chars::Chars;
use super::error::{ReadError, Reason};
use super::limits::MAX_LINE_CHARS;

#[derive(Debug)]
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
    /// Whether the line is too long, and this is only a part of it.
    pub(super) is_cut: bool,
}

/// The lines of a source. They end early if it fails or is not text, and the error is then kept.
///
/// `quoridor_text::read_line` would not do here: a line may also end in a lone CR, its limit counts
/// characters, and JSON takes a longer line in parts.
#[derive(Debug)]
pub(super) struct Lines<R: ?Sized> {
    ahead: VecDeque<Line>,
    number: u64,
    pub(super) failure: Option<ReadError>,
    has_ended: bool,
    source: Chars<R>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        let source = Chars::new(source);
        Self { ahead: VecDeque::new(), number: 1, failure: None, has_ended: false, source }
    }
}

impl Lines<dyn Read + '_> {
    /// The next line. One that is too long ends the reading.
    pub(super) fn next(&mut self) -> Option<Line> {
        let line = self.next_part()?;
        if line.is_cut {
            self.fail(Reason::LongLine.on_line(line.number));
            return None;
        }
        Some(line)
    }

    /// The next line, or the next part of one that is too long.
    pub(super) fn next_part(&mut self) -> Option<Line> {
        self.peek(0)?;
        self.ahead.pop_front()
    }

    /// The line or part that comes after that many others.
    pub(super) fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index {
            let line = self.read_line()?;
            self.ahead.push_back(line);
        }
        self.ahead.get(index)
    }

    /// Moves that many lines, which have been peeked at, to the end of the text.
    pub(super) fn append_to(&mut self, text: &mut String, count: usize) {
        for line in self.ahead.drain(..count) {
            text.push('\n');
            text.push_str(&line.text);
        }
    }

    /// Drops that many lines, which have been peeked at.
    pub(super) fn skip(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    /// Ends the reading with that error.
    pub(super) fn fail(&mut self, error: ReadError) {
        self.has_ended = true;
        self.ahead.clear();
        self.failure = Some(error);
    }

    /// Reads up to the next LF, CR or CRLF. Gives none once the source has ended.
    fn read_line(&mut self) -> Option<Line> {
        let chars = (!self.has_ended).then_some(&mut self.source)?;
        let is_in_line = |c| !matches!(c, '\n' | '\r' | '\0');
        let text = chars.take_while(is_in_line, MAX_LINE_CHARS);
        let next = chars.peek();
        if next == Some('\0') || next.is_none() && (text.is_empty() || chars.failure.is_some()) {
            let reason = if next.is_some() { Some(Reason::NotText) } else { chars.failure.take() };
            self.failure = reason.map(|reason| reason.on_line(self.number));
            self.has_ended = true;
            return None;
        }
        chars.next_if(|c| c == '\r');
        chars.next_if(|c| c == '\n');
        let line = Line { number: self.number, text, is_cut: next.is_some_and(is_in_line) };
        self.number += u64::from(!line.is_cut);
        Some(line)
    }
}

pub(super) fn line_breaks(text: &str) -> u64 {
    text.bytes().map(|byte| u64::from(byte == b'\n')).sum()
}
