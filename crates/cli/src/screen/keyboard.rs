//! Key events that are not real presses: a paste that arrives as keys, and a held key's repeats.
//!
//! Most terminals mark a paste as one, but on Windows it arrives key by key, and its spaces and line
//! breaks would each play a move. Hardly any terminal marks a repeat.

use std::ops::Range;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

/// The letters that some screen uses as keys.
pub(super) const COMMAND_LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
/// Two quick fingers can get two keys into one read.
const MIN_PASTE_CHARS: usize = 3;
/// The most characters of a line that is typed after a colon.
const MAX_TYPED_CHARS: usize = 20;

/// The gaps between a held key's repeats. No finger is that quick, and a program is quicker.
const REPEAT_GAP: Range<Duration> = Duration::from_millis(10)..Duration::from_millis(45);
/// A key that is known to be held has been let go after this long without a repeat.
const RELEASE_GAP: Duration = Duration::from_millis(100);

/// Whether the event could be a part of pasted text.
pub(super) fn is_text(event: &Event) -> bool {
    event.is_key_release() || character(event).is_some()
}

/// The text of keys that arrived all at once, if they are a paste and not commands that were typed
/// ahead. `is_typing` says whether the line for typing a move is open.
pub(super) fn pasted_text(keys: &[Event], is_typing: bool) -> Option<String> {
    let text: String = keys.iter().filter_map(character).collect();
    let is_paste = text.chars().count() >= MIN_PASTE_CHARS && !are_commands(&text, is_typing);
    is_paste.then_some(text)
}

/// Whether the events are nothing but Enter and Space.
pub(super) fn is_blank(events: &[Event]) -> bool {
    let is_blank_key = |event: &Event| character(event).is_some_and(char::is_whitespace);
    events.iter().all(|event| event.is_key_release() || is_blank_key(event))
}

fn character(event: &Event) -> Option<char> {
    let key = event.as_key_event().filter(|key| key.kind != KeyEventKind::Release)?;
    match (key.code, key.modifiers) {
        (KeyCode::Enter, _) | (KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
        (_, KeyModifiers::CONTROL | KeyModifiers::ALT) => None,
        (KeyCode::Tab, _) => Some('\t'),
        (KeyCode::Char(c), _) => Some(c),
        _ => None,
    }
}

/// Whether the text could have been typed as keys of the screens, and as moves after a colon.
fn are_commands(text: &str, is_typing: bool) -> bool {
    let text = text.to_ascii_lowercase();
    text.split('\n').enumerate().all(|(index, line)| {
        let (keys, typed) = match line.split_once(':') {
            _ if index == 0 && is_typing => ("", line),
            Some(parts) => parts,
            None => (line, ""),
        };
        let is_key =
            |c: char| COMMAND_LETTERS.contains(c) || matches!(c, '1'..='9' | ' ' | '?' | '+' | '-');
        let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'i', b'1'..=b'9']);
        keys.chars().all(is_key)
            && !keys.as_bytes().windows(2).any(is_square)
            && typed.chars().count() <= MAX_TYPED_CHARS
            && !typed.contains('/')
    })
}

/// Tells from the times of a key's presses whether it is being held down.
#[derive(Default)]
pub(super) struct HeldKey {
    last: Option<Duration>,
    is_held: bool,
}

impl HeldKey {
    /// Notes a press, and says whether it is only a repeat.
    pub(super) fn is_repeat(&mut self, time: Duration) -> bool {
        let gap = self.last.map_or(Duration::MAX, |last| time.saturating_sub(last));
        self.last = Some(time);
        self.is_held = REPEAT_GAP.contains(&gap) || (self.is_held && gap < RELEASE_GAP);
        self.is_held
    }
}
