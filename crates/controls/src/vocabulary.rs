//! The words that can be typed, and the keys. They follow from the view, so that whatever can be pressed has one.

use crate::{Action, Button, Key, Screen, View};

/// The word for each thing in the view that can be pressed, with its action and whether it is enabled.
fn of_view(view: &View) -> Vec<(String, Action, bool)> {
    let entry = |word, button: &Button| (word, button.action, button.enabled);
    if let Some(dialog) = &view.dialog {
        return dialog.answers.iter().map(|it| entry(answer_word(it), it)).collect();
    }
    let (items, buttons) = match &view.screen {
        Screen::Menu(menu) => (&menu.groups[..], &[][..]),
        Screen::Game(stage) | Screen::Viewer(stage) => (&[][..], &stage.buttons[..]),
        Screen::Manual(_) => return Vec::new(),
    };
    let items = items.iter().flatten().map(|item| (item.word.to_lowercase(), item.action, true));
    let buttons = buttons.iter().chain(&view.commands);
    items.chain(buttons.filter_map(|it| Some(entry(button_word(it)?, it)))).collect()
}

/// The words that do something now, other than those of a menu's items.
pub(crate) fn offered(view: &View) -> Vec<String> {
    let is_item = |action| view.dialog.is_none() && matches!(action, Action::Choose(_));
    let words = of_view(view).into_iter().filter(|&(_, action, on)| on && !is_item(action));
    words.map(|(word, ..)| word).collect()
}

/// The action that a word in lower case stands for in that view.
pub(crate) fn action(word: &str, view: &View) -> Option<Action> {
    let word = match word {
        "y" => "yes",
        "n" => "no",
        "q" | "exit" => "quit",
        "2" if matches!(&view.screen, Screen::Menu(menu) if !menu.is_list) => "two",
        "puzzles" => "puzzle",
        other => other,
    };
    let offered = of_view(view).into_iter().find(|(it, ..)| it == word).map(|it| it.1);
    // These have an answer even where they have no button.
    offered.or(match word {
        _ if view.dialog.is_some() => None,
        "finish" => Some(Action::Finish),
        "claim" => Some(Action::Claim),
        "menu" | "back" => Some(Action::Menu),
        "help" | "keys" => Some(Action::Keys),
        "rules" | "guide" => Some(Action::Manual),
        _ => None,
    })
}

fn answer_word(answer: &Button) -> String {
    match answer.key {
        Some(Key::Char('y')) => "yes".to_owned(),
        Some(Key::Char('n')) => "no".to_owned(),
        _ => answer.label.to_lowercase(),
    }
}

/// A button's word is its label, unless that changes or is taken. Those that only aim have none.
fn button_word(button: &Button) -> Option<String> {
    let word = match button.action {
        Action::SetMode(_)
        | Action::Rotate
        | Action::Confirm
        | Action::Type
        | Action::Keys
        | Action::Manual => return None,
        Action::Menu => "menu",
        Action::Next => "next",
        Action::CopyLink => "link",
        Action::Agree => "agree",
        Action::NextSize => "size",
        Action::NextOpponent => "opponent",
        Action::NextResult => "result",
        Action::Undo => "revert",
        _ => &button.label,
    };
    Some(word.to_lowercase())
}

/// A key does what the view's button for it does, so the two cannot disagree.
pub(crate) fn action_for_key(key: Key, view: &View) -> Option<Action> {
    let key = key.canonical();
    let mut buttons: Vec<_> = view.commands.iter().collect();
    match (&view.dialog, view.stage()) {
        (Some(dialog), _) => buttons = dialog.answers.iter().collect(),
        (None, Some(stage)) => {
            let suggestions = stage.analysis().into_iter().flat_map(|panel| &panel.suggestions);
            buttons.extend(stage.buttons.iter().chain(suggestions.map(|it| &it.button)));
        }
        (None, None) => {}
    }
    if let Some(button) = buttons.iter().find(|button| button.key == Some(key)) {
        return Some(button.action);
    }
    match key {
        Key::Up => Some(Action::Up),
        Key::Down => Some(Action::Down),
        Key::Left => Some(Action::Left),
        Key::Right => Some(Action::Right),
        Key::Enter => Some(Action::Confirm),
        Key::Escape => Some(Action::Back),
        Key::Char('?') => Some(Action::Keys),
        Key::Char('q') => Some(Action::Quit),
        _ => None,
    }
}
