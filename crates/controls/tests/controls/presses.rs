//! Double taps, and quick presses that are meant.

use std::time::Duration;

use quoridor_controls::{Action, Input, Key, Mode, Point, Press, PressFilter};

use crate::{START, Ui};

/// A person at a frontend with a filter, who presses something every 120 ms.
struct Person {
    ui: Ui,
    filter: PressFilter,
    time: Duration,
}

const HERE: Press = Press::Pointer { x: 5.0, y: 5.0 };
const NEARLY_HERE: Press = Press::Pointer { x: 5.4, y: 4.6 };
const THERE: Press = Press::Pointer { x: 5.0, y: 6.2 };
const CONFIRM: Input = Input::Action(Action::Confirm);
const ENTER: Input = Input::Key(Key::Enter);

fn tap(x: f32, y: f32) -> Input {
    Input::Tap(Point::new(x, y))
}

fn choose(index: usize) -> Input {
    Input::Action(Action::Choose(index))
}

impl Person {
    fn at(ui: Ui) -> Self {
        Self { filter: PressFilter::new(ui.0.view()), ui, time: Duration::ZERO }
    }

    fn after(mut ui: Ui, keys: &str) -> Self {
        ui.keys(keys);
        Self::at(ui)
    }

    fn press(&mut self, press: Press, input: Input) -> &mut Self {
        self.time += Duration::from_millis(120);
        if self.filter.accept(press, self.time) {
            self.ui.send(input);
        }
        self.show()
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        self.ui.keys(keys);
        self.show()
    }

    fn pause(&mut self) -> &mut Self {
        self.time += Duration::from_millis(200);
        self
    }

    fn wait_for_bots(&mut self) -> &mut Self {
        self.ui.run_bots();
        self.show()
    }

    fn show(&mut self) -> &mut Self {
        self.filter.show(self.ui.0.view(), self.time);
        self
    }
}

#[test]
fn a_second_and_third_enter_after_a_wall_leave_the_next_persons_pawn() {
    let mut person = Person::after(Ui::two(START), "m");
    for _ in 0..4 {
        person.press(Press::Enter, ENTER);
    }
    assert_eq!(person.ui.moves(), "d8h");
    assert_eq!(person.pause().press(Press::Enter, ENTER).ui.moves().split(' ').count(), 2);
    let mut person = Person::after(Ui::two(START), ":e3h");
    assert_eq!(person.press(Press::Enter, ENTER).press(Press::Enter, ENTER).ui.moves(), "e3h");
}

#[test]
fn a_double_tap_that_brings_up_the_board_makes_no_move() {
    // Go on, Play on in the question about resigning, and Drop it after a level.
    for (keys, index) in [("~", 0), ("x", 2), ("~↓\n", 0)] {
        let mut person = Person::after(Ui::two(START), keys);
        person.press(HERE, choose(index)).wait_for_bots();
        let before = person.ui.moves();
        assert_eq!(person.press(NEARLY_HERE, tap(4.5, 7.5)).ui.moves(), before, "{keys}");
        assert_ne!(person.pause().press(HERE, tap(4.5, 7.5)).ui.moves(), before, "{keys}");
    }
    for keys in ["~", "x"] {
        let mut person = Person::after(Ui::two(START), keys);
        assert_eq!(person.press(Press::Enter, ENTER).press(Press::Enter, ENTER).ui.moves(), "");
    }
}

#[test]
fn a_double_tap_does_not_answer_the_next_question() {
    let mut ui = Ui::two(START);
    ui.keys("\n").send(Input::Link("d1d9".into()));
    let mut person = Person::after(ui, "p");
    person.press(HERE, choose(3)).press(HERE, choose(0));
    assert_eq!(person.ui.question(), Some("Drop the saved game?"));
    assert_eq!(person.ui.moves(), "e2");
}

#[test]
fn the_result_is_seen_however_the_game_ends() {
    let again = || Input::Action(Action::PlayAgain);
    let nearly_home = "/ / a8 i2 / 1 1 / 1";
    let mut resigning = Person::after(Ui::two(START), "x");
    assert!(resigning.press(HERE, choose(0)).press(HERE, again()).ui.stage().is_over);
    let mut winning = Person::at(Ui::two(nearly_home));
    assert!(winning.press(HERE, CONFIRM).press(HERE, again()).ui.stage().is_over);

    let mut losing = Person::after(Ui::playing("human,easy", nearly_home), "→\n");
    assert!(losing.wait_for_bots().press(THERE, again()).ui.stage().is_over);
    assert!(!losing.pause().press(THERE, again()).ui.stage().is_over);
}

#[test]
fn a_frontends_own_dialog_counts_as_a_change_of_screen() {
    let mut person = Person::at(Ui::two(START));
    person.filter.show_overlay(Some("share"));
    assert!(person.filter.accept(HERE, person.time));
    person.filter.show_overlay(None);
    assert_eq!(person.press(HERE, tap(4.5, 7.5)).ui.moves(), "");
}

#[test]
fn enter_straight_after_a_refusal_does_not_play_another_move() {
    for (position, keys) in [("/ e1 / e1 e9 / 9 10 / 1", "→"), ("/ / e1 e9 / 0 9 / 1", "mr")] {
        let mut person = Person::at(Ui::two(position));
        assert_eq!(person.keys(keys).press(Press::Enter, ENTER).ui.moves(), "");
        assert_eq!(person.pause().press(Press::Enter, ENTER).ui.moves(), "e2");
    }
}

#[test]
fn quick_play_that_is_meant_loses_no_press() {
    let mut person = Person::after(Ui::two(START), "~");
    person.press(HERE, choose(0)).press(THERE, tap(4.5, 7.5)).press(HERE, tap(4.5, 1.5));
    // After taps, the first Enter only shows the cursor.
    person.press(Press::Enter, ENTER).press(Press::Enter, ENTER).press(Press::Enter, ENTER);
    person.press(THERE, Input::Action(Action::SetMode(Mode::Wall)));
    person.press(HERE, tap(1.0, 8.0)).press(HERE, tap(1.0, 8.0)).press(THERE, CONFIRM);
    assert_eq!(person.ui.moves(), "e2 e8 e3 e7 a1v");

    person.keys("xyv");
    person.press(HERE, Input::Action(Action::Left)).press(HERE, Input::Action(Action::Left));
    assert_eq!(person.ui.notes(), "Round 2 of 3, Blue's e3.");

    let mut person = Person::at(Ui::playing("human,hard", START));
    person.press(Press::Enter, ENTER).press(Press::Enter, ENTER).wait_for_bots();
    person.press(Press::Enter, ENTER);
    assert_eq!(person.ui.moves().split(' ').count(), 3);
}
