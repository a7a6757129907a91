//! Finds where a comment or a side line ends.

use std::io::Read;

use super::tag::is_tag_line;
use crate::read::error::Reason;
use crate::read::limits::{MAX_GAME_BYTES, MAX_JOINED_LINES};
use crate::read::lines::Lines;
use crate::{MAX_NESTING, TreeError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Closing {
    /// The bracket closes after that many bytes.
    After(usize),
    NotYet,
    Never(Reason),
}

/// Follows a `{comment}` or a `(side line)` from its opening bracket, over one text or several.
#[derive(Debug, Default)]
pub(super) struct Bracket {
    side_lines: usize,
    in_comment: bool,
}

impl Bracket {
    pub(super) fn follow(&mut self, text: &str) -> Closing {
        for (index, byte) in text.bytes().enumerate() {
            match byte {
                // Comments do not nest, so the first should have ended before the second.
                b'{' if self.in_comment => return Closing::Never(Reason::OpenComment),
                b'{' => self.in_comment = true,
                b'}' => self.in_comment = false,
                b'(' if !self.in_comment => self.side_lines += 1,
                b')' if !self.in_comment => self.side_lines = self.side_lines.saturating_sub(1),
                _ => continue,
            }
            if self.side_lines > MAX_NESTING {
                return Closing::Never(Reason::Tree(TreeError::TooDeep));
            }
            if self.side_lines == 0 && !self.in_comment {
                return Closing::After(index + 1);
            }
        }
        Closing::NotYet
    }

    pub(super) const fn left_open(&self) -> Reason {
        if self.in_comment { Reason::OpenComment } else { Reason::OpenSideLine }
    }
}

/// Adds to the text the lines that it takes to close the bracket at that offset, and says whether it
/// is closed. If it was left open, as a tag or an empty line in a side line shows, the lines stay.
pub(super) fn join_lines(text: &mut String, at: usize, lines: &mut Lines<dyn Read + '_>) -> bool {
    let mut bracket = Bracket::default();
    let mut closing = bracket.follow(&text[at..]);
    let mut bytes = text.len();
    let mut count = 0;
    while closing == Closing::NotYet && count < MAX_JOINED_LINES {
        let Some(line) = lines.peek(count) else { break };
        bytes += line.text.len();
        let is_gap = !bracket.in_comment && line.text.trim().is_empty();
        if is_gap || is_tag_line(&line.text) || line.is_cut || bytes > MAX_GAME_BYTES {
            break;
        }
        closing = bracket.follow(&line.text);
        count += 1;
    }
    let is_closed = matches!(closing, Closing::After(_));
    if is_closed {
        lines.append_to(text, count);
    }
    is_closed
}
