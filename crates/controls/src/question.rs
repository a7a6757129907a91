//! An open dialog: a question that guards what cannot be undone, or a list to read.

use crate::{Action, Button, Dialog, Key, KeyHelp};

/// A dialog, and the effect of each of its answers. The default effect only closes it.
#[derive(Debug)]
pub(crate) struct Question<E> {
    dialog: Dialog,
    effects: Vec<E>,
    focus: usize,
}

impl<E: Default> Question<E> {
    pub(crate) fn new(title: &str, text: &str) -> Self {
        let (title, text) = (title.to_owned(), text.to_owned());
        let dialog = Dialog { title, text, keys: vec![], lines: vec![], answers: vec![] };
        Self { dialog, effects: Vec::new(), focus: 0 }
    }

    pub(crate) fn yes_or_no(title: &str, text: &str, [yes, no]: [&str; 2], effect: E) -> Self {
        Self::new(title, text).answer(yes, 'y', effect).or_no(no)
    }

    /// Sentences to read, under a title.
    pub(crate) fn list(title: &str, lines: Vec<String>) -> Self {
        Self::new(title, "").with_lines(lines).or_escape("Close")
    }

    pub(crate) fn keys(keys: Vec<KeyHelp>) -> Self {
        let mut list = Self::list("Keys", Vec::new());
        list.dialog.keys = keys;
        list
    }

    pub(crate) fn with_lines(mut self, lines: Vec<String>) -> Self {
        self.dialog.lines = lines;
        self
    }

    pub(crate) fn with_focus(self, focus: usize) -> Self {
        Self { focus, ..self }
    }

    pub(crate) fn answer(self, label: &str, key: char, effect: E) -> Self {
        self.add(label, Key::Char(key), effect)
    }

    /// Adds answers with the keys 1, 2 and so on.
    pub(crate) fn numbered(mut self, answers: impl Iterator<Item = (String, E)>) -> Self {
        for ((label, effect), digit) in answers.zip('1'..) {
            self = self.answer(&label, digit, effect);
        }
        self
    }

    /// Adds the answer no. It has the focus, so that a stray Enter destroys nothing.
    pub(crate) fn or_no(self, label: &str) -> Self {
        let focus = self.effects.len();
        self.answer(label, 'n', E::default()).with_focus(focus)
    }

    pub(crate) fn or_escape(self, label: &str) -> Self {
        self.add(label, Key::Escape, E::default())
    }

    fn add(mut self, label: &str, key: Key, effect: E) -> Self {
        self.dialog.answers.push(Button::new(label, Action::Choose(self.effects.len())).key(key));
        self.effects.push(effect);
        self
    }

    /// Whether the action is left to the frontend, to scroll a list by.
    pub(crate) fn scrolls_by(&self, action: Action) -> bool {
        !self.dialog.lines.is_empty() && matches!(action, Action::Up | Action::Down)
    }

    /// Moves the focus and gives `None`, or else gives the effect with which the dialog closes.
    pub(crate) fn act(&mut self, action: Action) -> Option<E> {
        let count = self.effects.len();
        match action {
            Action::Left | Action::Up => self.focus = (self.focus + count - 1) % count,
            Action::Right | Action::Down => self.focus = (self.focus + 1) % count,
            Action::Focus(index) if index < count => self.focus = index,
            Action::Choose(index) if index < count => return Some(self.effects.swap_remove(index)),
            Action::Confirm => return self.act(Action::Choose(self.focus)),
            Action::Back | Action::Keys => return Some(E::default()),
            _ => {}
        }
        None
    }

    pub(crate) fn view(&self) -> Dialog {
        let mut dialog = self.dialog.clone();
        dialog.answers[self.focus].selected = true;
        dialog
    }

    pub(crate) fn speech(&self) -> [String; 2] {
        let Dialog { title, text, answers, .. } = &self.dialog;
        [format!("{title} {text}"), format!("{}.", answers[self.focus].label)]
    }
}
