//! What is on the screen, as plain data.

mod analysis;
mod board;
pub(crate) mod clock;
mod menu;
mod page;
mod review;
mod stage;

pub use analysis::{AnalysisPanel, Suggestion};
pub use board::{Board, Pawn, PlacedWall, Shape, ShapeKind, Thumbnail, Tile};
pub use clock::ClockFace;
pub use menu::{Curve, Item, ItemKind, Menu};
pub use page::{Chapter, Page, Passage};
pub use review::{GraphPoint, Mark, ReviewPanel};
use serde::Serialize;
pub use stage::{Activity, Entry, Field, Round, Side, SideLine, Stage};

use crate::{Action, Key, Mode};

/// All that a frontend draws.
///
/// ```
/// # use quoridor_controls::{Controls, Input, Screen};
/// # let session = quoridor_session::Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// let mut controls = Controls::new(session, 7);
/// let Screen::Menu(menu) = &controls.view().screen else { panic!("not the menu") };
/// let item = &menu.groups[0][0];
/// assert_eq!(item.label, "Against Easy");
///
/// controls.handle(Input::Action(item.action)); // as when the item is pressed
/// assert!(matches!(controls.view().screen, Screen::Game(_)));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct View {
    /// The main part.
    pub screen: Screen,
    /// What the person should know now, the most pressing first. Show them on every screen.
    pub notes: Vec<Note>,
    /// What else can be done from here, the most useful first.
    pub commands: Vec<Button>,
    /// The keys that work now and belong to no button, for a line of hints.
    pub keys: Vec<KeyHelp>,
    /// A dialog over the screen. While it is open, nothing else takes input.
    pub dialog: Option<Dialog>,
    /// What has just changed, in words for a screen reader's live region.
    pub announcement: String,
}

/// The main part of a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Screen {
    /// The start screen, one of its further pages, or a list of past games or analyses.
    Menu(Menu),
    /// A game that is being played, or has just ended; or a puzzle or a mistake to solve.
    Game(Stage),
    /// A game to step through or analyse, or a position that is being set up.
    Viewer(Stage),
    /// A page of the rules or the guide.
    Manual(Page),
}

/// Something to press. Hand back its action as an [`Input::Action`](crate::Input::Action).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Button {
    /// Its name.
    pub label: String,
    /// What it does.
    pub action: Action,
    /// The key that does the same.
    pub key: Option<Key>,
    /// Whether it can be used now. Pressing it anyway is harmless, and may bring a reason.
    pub enabled: bool,
    /// Whether it is switched on, or is the chosen one of its kind.
    pub selected: bool,
}

/// A question, or a list to read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Dialog {
    /// The question in short.
    pub title: String,
    /// What follows from the answer. It may be empty.
    pub text: String,
    /// A table of keys. It is empty in a question.
    pub keys: Vec<KeyHelp>,
    /// A list of sentences, which may be long. It is empty in a question. The frontend scrolls
    /// it: [`Controls::handle`](crate::Controls::handle) gives `false` for the keys that would.
    pub lines: Vec<String>,
    /// The answers. The selected one has the focus.
    pub answers: Vec<Button>,
}

/// Some keys and what they do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct KeyHelp {
    /// Their names.
    pub keys: String,
    /// What they do.
    pub effect: String,
}

/// A message of a sentence or two. Unlike a [`Dialog`], it needs no answer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Note {
    /// How to show it.
    pub tone: Tone,
    /// What it says.
    pub text: String,
}

/// The kind of a [`Note`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Tone {
    /// Help that may be overlooked.
    Tip,
    /// News, such as a result.
    News,
    /// Why something cannot be done.
    Refusal,
    /// Trouble with saving, or with reaching a server.
    Warning,
}

impl View {
    /// The board and its surroundings, if the screen has them.
    pub fn stage(&self) -> Option<&Stage> {
        let (Screen::Game(stage) | Screen::Viewer(stage)) = &self.screen else { return None };
        Some(stage)
    }
}

impl Button {
    pub(crate) fn new(label: impl Into<String>, action: Action) -> Self {
        Self { label: label.into(), action, key: None, enabled: true, selected: false }
    }

    pub(crate) fn key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    pub(crate) fn letter(self, letter: char) -> Self {
        self.key(Key::Char(letter))
    }

    pub(crate) fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub(crate) fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }
}

impl KeyHelp {
    pub(crate) fn new(keys: &str, effect: &str) -> Self {
        Self { keys: keys.into(), effect: effect.into() }
    }

    /// The keys of those of the buttons that can be pressed.
    pub(crate) fn of_buttons(buttons: &[Button]) -> Vec<Self> {
        let help = |it: &Button| Some(Self::new(&it.key?.to_string(), &it.label.to_lowercase()));
        buttons.iter().filter(|button| button.enabled).filter_map(help).collect()
    }

    pub(crate) fn list(pairs: &[(&str, &str)]) -> Vec<Self> {
        pairs.iter().map(|(keys, effect)| Self::new(keys, effect)).collect()
    }
}

impl Note {
    pub(crate) fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into() }
    }
}

/// What a screen adds to the view around its main part, before any dialog or warning is added.
#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) notes: Vec<Note>,
    pub(crate) commands: Vec<Button>,
    pub(crate) keys: Vec<KeyHelp>,
    /// Sentences that describe the screen. Those that are new get announced.
    pub(crate) speech: Vec<String>,
}

impl Scene {
    pub(crate) fn note(&mut self, tone: Tone, text: impl Into<String>) {
        self.notes.push(Note::new(tone, text));
    }

    /// Adds the Menu button, under a board that is in that mode.
    pub(crate) fn offer_menu(&mut self, mode: Mode) {
        let key = (mode == Mode::Move).then_some(Key::Escape);
        self.commands.push(Button { key, ..Button::new("Menu", Action::Menu) });
    }

    /// Takes the Escape key from the Menu button, for when Escape ends something within the screen,
    /// such as Wall mode.
    pub(crate) fn unbind_escape(&mut self) {
        for button in self.commands.iter_mut().filter(|button| button.action == Action::Menu) {
            button.key = None;
        }
    }
}
