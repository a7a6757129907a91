//! Double clicks, held keys, and pastes that arrive as keys.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use quoridor_controls::{Key, Screen, Spot};
use ratatui::layout::Position;

use super::{FOUR, MONO, SCREENS, Ui};
use crate::screen::keyboard::COMMAND_LETTERS;

const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

/// A game of four people, in which any stray input is somebody's move.
fn game(milliseconds_between_events: u64) -> Ui {
    let pace = Duration::from_millis(milliseconds_between_events);
    Ui { pace, ..Ui::new(FOUR, MONO, (80, 24)) }
}

fn new_moves(ui: &Ui) -> usize {
    ui.app.controls.session().latest().unwrap().game().moves().len() - 8
}

/// The text as Windows delivers it: a press and a release for each character, all at once.
fn as_keys(text: &str) -> Vec<Event> {
    let events = |c| {
        let code = if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) };
        [KeyEventKind::Press, KeyEventKind::Release]
            .map(|kind| Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind)))
    };
    text.chars().flat_map(events).collect()
}

#[test]
fn a_double_click_or_a_double_enter_makes_one_move() {
    assert_eq!(new_moves(game(120).keys("m").click("Confirm").click("Confirm")), 1);
    assert_eq!(new_moves(game(120).keys("m\n\n")), 1);
    assert_eq!(new_moves(game(120).keys("~\n\n")), 0);
    assert_eq!(new_moves(game(120).keys("\n\n\n")), 3, "steps may be as quick as that");
}

#[test]
fn a_held_enter_does_not_play_on() {
    assert_eq!(new_moves(game(33).keys(&"\n".repeat(20))), 1);
}

#[test]
fn a_click_in_a_groove_is_about_a_wall_though_the_mouse_has_not_moved() {
    let mut ui = game(1000);
    let square = ui.app.layout.board.unwrap().square(Spot::new(4, 6));
    ui.mouse(CLICK, Position::new(square.x, square.y - 1));
    assert!(ui.text().contains("Not d3h"), "{}", ui.text());
    assert_eq!(new_moves(&ui), 0);
}

#[test]
fn a_paste_that_arrives_as_keys_is_a_paste() {
    for text in ["1. e2 e8\n2. e3 e7\n", "d1 d9\n", "https://example.org/#e2e8\n"] {
        let mut ui = game(1000);
        ui.send_together(as_keys(text));
        assert!(matches!(ui.app.controls.view().screen, Screen::Viewer(_)), "{text}");
        assert_eq!(new_moves(&ui), 0);
    }
    let mut ui = game(1000);
    ui.send_together(as_keys("next year, maybe\n"));
    assert!(ui.text().contains("Cannot open") && new_moves(&ui) == 0, "{}", ui.text());
}

#[test]
fn commands_that_are_typed_ahead_stay_commands() {
    for (before, text, last) in [("", "mr\n", 'h'), ("", ":a1h\n", 'h'), (":", "a1v\n", 'v')] {
        let mut ui = game(1000);
        ui.keys(before).send_together(as_keys(text));
        assert!(ui.last_move().ends_with(last), "{text}");
    }
    for (name, game, keys) in SCREENS {
        let mut ui = Ui::new(game, MONO, (80, 24));
        let view = ui.keys(keys).app.controls.view();
        for button in view.commands.iter().chain(view.dialog.iter().flat_map(|it| &it.answers)) {
            if let Some(Key::Char(letter @ 'a'..='z')) = button.key {
                assert!(COMMAND_LETTERS.contains(letter), "{name}: {letter}");
            }
        }
    }
}
