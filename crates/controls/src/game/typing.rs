//! Moves and words that are typed.

use quoridor_records::{MoveError, is_printable, read_move};
use quoridor_session::Session;

use super::Play;
use crate::effect::Effect;
use crate::{Action, Key, words};

/// The line holds a move or a word, with room for slips.
const MAX_CHARS: usize = 20;

impl Play {
    pub(crate) fn is_typing(&self) -> bool {
        self.typed.is_some()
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

    pub(crate) fn type_key(&mut self, key: Key, session: &mut Session) -> Effect {
        match key {
            Key::Char(c) => self.type_text(c.encode_utf8(&mut [0; 4])),
            Key::Backspace if self.typed.as_mut().and_then(String::pop).is_some() => {}
            Key::Backspace | Key::Escape => self.typed = None,
            Key::Enter => {
                let line = self.typed.take().unwrap_or_default();
                return self.enter(&line, session);
            }
            _ => return Effect::Ignored,
        }
        Effect::Nothing
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        if let Some(line) = &mut self.typed {
            let room = MAX_CHARS - line.chars().count();
            line.extend(text.chars().filter(|&c| is_printable(c)).take(room));
        }
    }

    pub(crate) fn enter(&mut self, line: &str, session: &mut Session) -> Effect {
        let line = words::name(line.trim());
        let action = match line.to_lowercase().as_str() {
            "" => return Effect::Nothing,
            "finish" => Action::Finish,
            "resign" => Action::Resign,
            "hints" => Action::Hints,
            "menu" => Action::Menu,
            "help" | "keys" => Action::Keys,
            "rules" | "guide" => Action::Manual,
            "quit" | "q" => Action::Quit,
            "undo" | "takeback" => return Effect::refusal("there is no undo"),
            _ => return self.enter_move(&line, session),
        };
        Effect::Act(action)
    }

    fn enter_move(&mut self, text: &str, session: &mut Session) -> Effect {
        let Some(table) = session.unfinished() else { return Effect::refusal("the game is over") };
        let reason = match read_move(text, table.position()) {
            _ if self.turn.is_none() => {
                format!("it is {}'s turn", table.colour(table.position().turn()))
            }
            Ok(mv) => return self.play(mv, session),
            Err(MoveError::Illegal(why)) => table.explain(why),
            Err(why) => why.to_string(),
        };
        Effect::Refuse(format!("Not {text}: {reason}."))
    }
}
