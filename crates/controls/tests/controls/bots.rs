//! The bots' turns.

use quoridor_bot_api::Stop;
use quoridor_controls::{Input, Mode, Task, TaskRunner};
use quoridor_persistence::MemoryStore;
use quoridor_session::NewGame;

use crate::{START, Ui, session};

#[test]
fn nothing_pressed_during_a_bots_turn_becomes_a_move() {
    let mut ui = Ui::playing("human,hard", START);
    ui.keys("\n\n←\nm\n").tap(4.5, 6.5).keys(":e3\n");
    assert_eq!(ui.stage().status, "Orange is thinking");
    assert_eq!(ui.notes(), "Not e3: it is Orange's turn.");
    assert_eq!(ui.run_bots().moves().split(' ').count(), 2);
    assert_eq!(ui.stage().status, "Your turn");
}

#[test]
fn a_bot_waits_behind_a_dialog_and_a_stale_result_is_ignored() {
    let mut ui = Ui::playing("human,easy", START);
    let task = ui.keys("\n").0.task().unwrap();
    let done = task.run(ui.0.session().registry());
    assert_eq!(ui.keys("x").0.task(), None);
    assert_eq!(ui.send(Input::Done(done.clone())).moves(), "e2");
    assert_eq!(ui.keys("n").0.task(), Some(task.clone()));
    assert!(ui.0.handle(Input::Done(done.clone())));
    assert!(!ui.keys("\n").0.handle(Input::Done(done)));
}

#[test]
fn a_breakdown_is_told_and_can_be_retried() {
    let mut ui = Ui::playing("human,easy", START);
    let task = ui.keys("\n").0.task().unwrap();
    ui.send(Input::Done(task.failed("the worker died")));
    assert_eq!((ui.notes().as_str(), ui.0.task()), ("The worker died.", None));
    assert_eq!(ui.keys("\n").0.task(), Some(task));
}

#[test]
fn a_task_travels_as_data_and_can_be_stopped() {
    let mut ui = Ui::playing("human,hard", START);
    let sent = serde_json::to_string(&ui.keys("\n").0.task().unwrap()).unwrap();
    let task: Task = serde_json::from_str(&sent).unwrap();
    let (registry, stop) = (quoridor_bots::registry(), Stop::new());
    let back = serde_json::to_string(&Input::Done(task.run(&registry)));
    ui.send(serde_json::from_str(&back.unwrap()).unwrap());
    let view = serde_json::to_value(ui.0.view()).unwrap();
    assert_eq!(view["screen"]["Game"]["status"], "Your turn");
    stop.raise();
    let mut runner = TaskRunner::new(registry);
    runner.start(task);
    assert_eq!((runner.step(&stop), runner.is_busy()), (None, false));
}

#[test]
fn the_first_game_is_the_sessions_game_for_that_seed_and_the_next_is_another() {
    let mut plain = session(&MemoryStore::new());
    plain.start(&NewGame::against("easy"), 1).unwrap();
    let mut ui = Ui::new();
    assert_eq!(ui.keys("\n").0.session().unfinished(), plain.unfinished());
    assert_ne!(ui.keys("xyn").0.session().unfinished().unwrap().seed(), 1);
}

#[test]
fn a_mode_chosen_during_a_bots_turn_holds_for_the_coming_turn() {
    for (during, after, end) in
        [("m", "r\n", 'v'), ("mr", "\n", 'v'), ("mm", "\n", '3'), ("m~", "\n", '3')]
    {
        let mut ui = Ui::playing("human,hard", "/ / e1 a9 / 10 0 / 1");
        let is_wall_chosen = ui.keys("\n").keys(during).stage().buttons[1].selected;
        assert_eq!(is_wall_chosen, end == 'v');
        assert!(ui.run_bots().keys(after).moves().ends_with(end), "{during}: {}", ui.moves());
        assert_eq!(ui.run_bots().stage().mode, Some(Mode::Move));
    }
    let mut ui = Ui::playing("human,easy", "/ / e1 e9 / 0 5 / 1");
    assert_eq!(ui.keys("\nm").notes(), "Blue has no wall left.");
    assert_eq!(ui.run_bots().stage().mode, Some(Mode::Move));
}
