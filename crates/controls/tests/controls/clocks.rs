//! Clocks on one device.

use quoridor_controls::{Action, Input};
use quoridor_persistence::MemoryStore;

use crate::{Ui, seats, wait};

fn timed(store: &MemoryStore, names: &str) -> Ui {
    let new = seats(names).with_first(quoridor_rules::Player::One);
    Ui(Ui::full(store).0.with_new_game(new.with_time_control("60+2".parse().ok())))
}

impl Ui {
    fn after(&mut self, seconds: u64) -> &mut Self {
        wait(seconds);
        self.send(Input::Tick)
    }
}

#[test]
fn clocks_run_once_each_has_moved_and_a_fallen_flag_loses() {
    let mut ui = timed(&MemoryStore::new(), "human,human");
    ui.after(500).typed("e2").after(500).typed("e8");
    assert_eq!(ui.clocks(), ["1:00", "1:00"]);
    assert_eq!(ui.after(10).typed("e3").after(5).clocks(), ["0:52", "0:55"]);
    assert!(ui.0.next_tick().is_some());
    assert_eq!(ui.after(56).stage().status, "Blue wins");
    assert!(ui.notes().contains("time") && ui.0.next_tick().is_none(), "{}", ui.notes());
    assert!(ui.0.record().unwrap().contains("[TimeControl \"60+2\"]"));
}

#[test]
fn a_move_that_comes_too_late_is_not_made() {
    let mut ui = timed(&MemoryStore::new(), "human,human");
    ui.typed("e2 e8");
    wait(61);
    assert_eq!((ui.typed("e3").moves().as_str(), &*ui.stage().status), ("e2 e8", "Orange wins"));
}

#[test]
fn they_stand_still_in_the_menu_out_of_sight_and_while_the_program_is_closed() {
    let store = MemoryStore::new();
    let mut ui = timed(&store, "human,human");
    ui.typed("e2 e8").after(10).act(Action::Menu).after(999).act(Action::Resume);
    ui.after(10).send(Input::Hidden(true)).after(999).send(Input::Hidden(false));
    assert_eq!(ui.after(10).clocks(), ["0:30", "1:00"]);
    ui.0.close().unwrap();
    wait(999);
    assert_eq!(Ui::full(&store).act(Action::Resume).after(1).clocks(), ["0:29", "1:00"]);
}

#[test]
fn a_bot_has_no_clock_and_the_game_does_not_count() {
    let mut ui = timed(&MemoryStore::new(), "human,easy");
    ui.typed("e2").run_bots().typed("e3").after(999).run_bots();
    assert_eq!(ui.clocks(), ["1:02"]);
    assert!(ui.after(63).stage().is_over);
    assert_eq!(ui.0.session().tally("easy").losses, 0);
}

#[test]
fn a_screen_reader_hears_of_low_time_once() {
    let mut ui = timed(&MemoryStore::new(), "human,human");
    ui.typed("e2 e8");
    let mut heard: Vec<_> = (0..59).map(|_| ui.after(1).0.view().announcement.clone()).collect();
    heard.dedup();
    assert_eq!(heard.len(), 2, "{heard:?}");
    assert!(format!("{:?}", heard[1]).contains("Blue has less than 10 seconds."));
}

#[test]
fn custom_game_offers_them_and_a_game_without_has_none() {
    let mut ui = Ui::full(&MemoryStore::new());
    assert_eq!(
        ui.choose("Custom game").choose("Clock").choose("Clock").item("Clock").detail,
        "3:00+2"
    );
    assert_eq!(ui.choose("Start").clocks(), ["3:00"]);
    let mut ui = Ui::full(&MemoryStore::new());
    assert!(
        ui.choose("Two people").typed("e2 e8").clocks().is_empty() && ui.0.next_tick().is_none()
    );
}

#[test]
fn a_running_clock_leaves_another_window_alone() {
    let store = MemoryStore::new();
    let mut playing = timed(&store, "human,human");
    playing.typed("e2 e8");
    let mut other = Ui::full(&store);
    let focus = other.keys("↓↓").focus();
    playing.after(5);
    assert_eq!(other.send(Input::Refresh).focus(), focus);
    assert_eq!(other.act(Action::Resume).clocks(), ["0:55", "1:00"]);
}
