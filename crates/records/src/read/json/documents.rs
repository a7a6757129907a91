//! Cuts the lines into JSON documents, and goes on after one that is damaged.

use std::io::Read;

use super::value::{Value, value_length};
use crate::read::error::{ReadError, Reason};
use crate::read::limits::{MAX_DOCUMENT_BYTES, MAX_GAME_BYTES};
use crate::read::lines::{Lines, line_breaks};

/// The values at the top of a file. A list that is too long for one game is not held whole:
/// each of its items is a document.
#[derive(Debug, Default)]
pub(super) struct Documents {
    buffer: String,
    /// Where the unread part of the buffer starts, and how many line breaks come before that.
    start: usize,
    breaks: u64,
    /// The line of the list whose items are being given.
    open_list: Option<u64>,
}

impl Documents {
    /// The text that the last document lies in.
    pub(super) fn text(&self) -> &str {
        &self.buffer
    }

    pub(super) fn next(
        &mut self,
        lines: &mut Lines<dyn Read + '_>,
    ) -> Option<Result<Value<'_>, ReadError>> {
        let length = match self.next_length(lines)? {
            Ok(length) => length,
            Err(error) => return Some(Err(error)),
        };
        let offset = self.start;
        let line = self.line();
        self.skip(length);
        Some(Ok(Value { text: &self.buffer[offset..self.start], offset, line }))
    }

    /// Goes to the start of the next document, and has all of it in the buffer.
    fn next_length(
        &mut self,
        lines: &mut Lines<dyn Read + '_>,
    ) -> Option<Result<usize, ReadError>> {
        loop {
            if self.rest().is_empty() && !self.read_more(lines) {
                let line = self.open_list.take()?;
                if lines.failure.is_some() {
                    return None;
                }
                return Some(Err(Reason::BadJson("the list has no end".to_owned()).on_line(line)));
            }
            let rest = self.rest();
            let line = self.line();
            let first = rest.chars().next()?;
            if first.is_whitespace() || matches!(first, ',' | '\u{feff}' | '\u{1a}') {
                self.skip(first.len_utf8());
                continue;
            }
            if first == ']' && self.open_list.is_some() {
                self.open_list = None;
                self.skip(1);
                continue;
            }
            if !matches!(first, '{' | '[' | '"') {
                self.skip_line(lines);
                return Some(Err(Reason::BesideJson.on_line(line)));
            }

            let error = match value_length(rest) {
                Ok(length) => return Some(Ok(length)),
                Err(error) => error,
            };
            let items = rest.strip_prefix('[').map(str::trim_start);
            let may_enter =
                self.open_list.is_none() && items.is_some_and(|it| it.starts_with(['{', '[']));
            if !error.is_eof() {
                return Some(Err(self.skip_damaged(&error, lines).on_line(line)));
            } else if may_enter && rest.len() > MAX_GAME_BYTES {
                self.open_list = Some(line);
                self.skip(1);
            } else if rest.len() > MAX_DOCUMENT_BYTES {
                lines.fail(Reason::LargeDocument.on_line(line));
                *self = Self::default();
            } else if !self.read_more(lines) {
                let reason = self.skip_damaged(&error, lines);
                return lines.failure.is_none().then(|| Err(reason.on_line(line)));
            }
        }
    }

    /// Goes on to the next line that starts with a bracket, as those of JSON Lines do.
    fn skip_damaged(
        &mut self,
        error: &serde_json::Error,
        lines: &mut Lines<dyn Read + '_>,
    ) -> Reason {
        let reason = self.explain(error);
        self.open_list = None;
        self.skip_line(lines);
        while (!self.rest().is_empty() || self.read_more(lines))
            && !self.rest().starts_with(['{', '['])
        {
            self.skip_line(lines);
        }
        reason
    }

    fn explain(&self, error: &serde_json::Error) -> Reason {
        if self.rest().trim_start_matches(['{', ' ', '\n']).starts_with('\'') {
            return Reason::PythonDictionary;
        }
        if error.is_eof() {
            return Reason::BadJson("it is cut short".to_owned());
        }
        let message = error.to_string();
        let message = message.split(" at line").next().unwrap_or_default();
        Reason::BadJson(format!("{message} on line {}", self.breaks + error.line() as u64))
    }

    fn rest(&self) -> &str {
        &self.buffer[self.start..]
    }

    const fn line(&self) -> u64 {
        self.breaks + 1
    }

    fn skip(&mut self, length: usize) {
        self.breaks += line_breaks(&self.rest()[..length]);
        self.start += length;
    }

    fn skip_line(&mut self, lines: &mut Lines<dyn Read + '_>) {
        loop {
            if let Some(end) = self.rest().find('\n') {
                return self.skip(end + 1);
            }
            self.start = self.buffer.len();
            if !self.read_more(lines) {
                return;
            }
        }
    }

    /// Doubles the unread part, so that a long document is parsed only a few times. Says whether
    /// there was more.
    fn read_more(&mut self, lines: &mut Lines<dyn Read + '_>) -> bool {
        self.buffer.drain(..self.start);
        self.start = 0;
        let before = self.buffer.len();
        while self.buffer.len() <= (2 * before).min(MAX_DOCUMENT_BYTES)
            && let Some(line) = lines.next_part()
        {
            self.buffer.push_str(&line.text);
            if !line.is_cut {
                self.buffer.push('\n');
            }
        }
        self.buffer.len() > before
    }
}
