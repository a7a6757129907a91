//! The line in which moves and words are typed.

use quoridor_records::GameTree;
use quoridor_text::is_printable;

use crate::effect::Effect;
use crate::{Field, Key, words};

/// The longest line: enough for a move or a word, with room for typos.
const MAX_CHARS: usize = 20;

#[derive(Debug, Default)]
pub(crate) struct Typing {
    /// The text so far, while the line is open.
    pub(crate) line: Option<String>,
    /// What the line takes while it is open.
    field: Field,
    /// Whether a digit was pressed outside the line, as when `e3h` is typed without its colon.
    has_stray_digit: bool,
}

impl Typing {
    pub(crate) fn open(&mut self, field: Field, text: &str) {
        self.line = Some(text.to_owned());
        self.field = field;
    }

    /// What is being typed. A line that comes while none is open is a move or a word.
    pub(crate) fn field(&self) -> Field {
        if self.is_open() { self.field } else { Field::Move }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.line.is_some()
    }

    /// Notices a move that is typed, or pasted as keys, without the colon before it. Its letters
    /// steer the cursor, so the Enter or Space after it would play some other move.
    ///
    /// Gives the answer to a key that is part of such a move, and `None` for any other.
    pub(crate) fn catch_stray_key(&mut self, key: Key) -> Option<Effect> {
        let is_stray = match key {
            Key::Char('0'..='9') => {
                self.has_stray_digit = true;
                true
            }
            Key::Enter | Key::Char(' ') => std::mem::take(&mut self.has_stray_digit),
            Key::Char('h' | 'H' | 'v' | 'V') => self.has_stray_digit,
            Key::Char(c) if c.is_ascii_punctuation() && !matches!(c, ':' | '?') => {
                self.has_stray_digit
            }
            _ => {
                self.has_stray_digit = false;
                false
            }
        };
        is_stray.then(|| Effect::refusal("to type a move, press : first"))
    }

    /// Takes a key other than Enter.
    pub(crate) fn type_key(&mut self, key: Key) -> Effect {
        match key {
            Key::Char(c) => self.type_text(c.encode_utf8(&mut [0; 4])),
            Key::Backspace if self.line.as_mut().and_then(String::pop).is_some() => {}
            Key::Backspace | Key::Escape => self.line = None,
            _ => return Effect::Ignored,
        }
        Effect::Handled
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        if let Some(line) = &mut self.line {
            let most = match self.field {
                Field::Move => MAX_CHARS,
                Field::Name => words::NAME_CHARS,
                Field::Comment => GameTree::MAX_COMMENT_CHARS,
            };
            let room = most.saturating_sub(line.chars().count());
            // The lines of a pasted comment stay apart.
            let text = text.replace('\n', if self.field == Field::Comment { " " } else { "" });
            line.extend(text.chars().filter(|&c| is_printable(c)).take(room));
        }
    }
}
