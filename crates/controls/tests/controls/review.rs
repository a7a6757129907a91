//! The review in the viewer.

use quoridor_controls::{Action, Colour, Done, Input, Key, ReviewPanel, ShapeKind, Task};
use quoridor_records::Record;

use crate::{Ui, game};

/// Blue is a step from home, and so is Orange. Blue steps aside, and then so does Orange.
const DITHERING: (&str, &str) = ("/ / a8 i2 / 0 0 / 1", "b8 h2 c8 h1");

fn viewing((position, moves): (&str, &str)) -> Ui {
    let mut ui = Ui::new();
    ui.send(Input::Paste(Record::new(game(position, moves)).to_string()));
    ui
}

#[track_caller]
fn panel(ui: &Ui) -> &ReviewPanel {
    ui.stage().review().unwrap()
}

fn ply(ui: &Ui) -> usize {
    panel(ui).graph.iter().position(|point| point.current).unwrap()
}

fn move_list(ui: &Ui) -> String {
    let entries = ui.stage().rounds.iter().flat_map(|round| &round.entries);
    let marked =
        entries.map(|entry| entry.text.clone() + entry.mark.as_ref().map_or("", |m| &m.symbol));
    marked.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_review_runs_as_tasks_and_ends_at_the_turning_point() {
    let mut ui = viewing(DITHERING);
    assert_eq!((ui.0.task(), ui.stage().review()), (None, None));
    assert_eq!(panel(ui.keys("r")).summary, "Hard is reviewing the game.");
    let mut progress = 0;
    while let Some(task) = ui.0.task() {
        assert!(task.pause().is_zero());
        assert!((progress..100).contains(&panel(&ui).progress.unwrap()));
        progress = panel(&ui).progress.unwrap();
        let task: Task = serde_json::from_str(&serde_json::to_string(&task).unwrap()).unwrap();
        let done = serde_json::to_string(&task.run(ui.0.session().registry())).unwrap();
        let done: Done = serde_json::from_str(&done).unwrap();
        assert!(ui.0.handle(Input::Done(done.clone())));
        assert!(!ui.0.handle(Input::Done(done)), "a second copy is stale");
    }
    let chances: Vec<_> = panel(&ui).graph.iter().map(|point| point.chance.unwrap()).collect();
    assert_eq!((chances, panel(&ui).progress), (vec![100, 0, 100, 0, 0], None));
    assert_eq!((move_list(&ui).as_str(), ply(&ui)), ("b8?? h2?? c8?? h1", 3));
    assert_eq!(panel(&ui).summary, "The game turned in round 2, Blue's c8.");
    assert_eq!(
        panel(&ui).comment.join(" "),
        "c8 is a blunder. Blue's chances fall from 100% to 0%. Try again, or see the better line. c8 allows h1."
    );
    assert!(ui.0.view().announcement.contains("The game turned"));
    assert_eq!(ui.shapes(ShapeKind::SuggestedStep), [""; 0]);
    let better = ui.keys("l←").stage().board.shapes.last().unwrap();
    assert_eq!(better.kind, ShapeKind::SuggestedStep);
    assert_eq!((better.name.as_str(), better.colour), ("b9", Some(Colour::Blue)));
}

#[test]
fn keys_jump_from_mistake_to_mistake_and_whoever_browses_is_left_alone() {
    let mut ui = viewing(DITHERING);
    assert_eq!(ply(ui.keys("r→").run_bots()), 1);
    let visited = ["n", "n", "n", "b", "b", "t"].map(|key| ply(ui.keys(key)));
    assert_eq!(visited, [2, 3, 1, 3, 2, 3]);
    let start = panel(&ui).graph[0].action;
    assert_eq!(panel(ui.act(start)).comment, ["With best play Blue is sure to win."]);
}

#[test]
fn the_better_line_can_be_walked_and_played_on() {
    // Only a wall stops Orange, and then Blue is home first.
    let mut ui = viewing(("/ / a3 e2 / 1 0 / 1 / 5", "a4 e1"));
    assert_eq!(ui.keys("r").run_bots().shapes(ShapeKind::SuggestedWall), [""; 0]);
    assert_eq!(ui.keys("l").shapes(ShapeKind::SuggestedWall), [""; 0]);
    assert_eq!(ui.shapes(ShapeKind::MarkedWall), ["d1h"]);
    assert!(panel(&ui).comment[0].starts_with("In place of a4: [d1h] "));
    assert!(ui.keys("→").stage().status.starts_with("Better line, 2 of "));
    assert_eq!((ply(ui.keys("←←")), ui.shapes(ShapeKind::SuggestedWall)), (1, vec!["d1h"]));
    assert_eq!(
        ui.keys("l~").shapes(ShapeKind::SuggestedWall),
        ["d1h"],
        "Escape leaves only the line"
    );
    assert_eq!(ui.keys("l").send(Input::Key(Key::End)).stage().status, "Orange wins");
    assert_eq!(ui.keys("tlp\n").moves(), "d1h");
}

#[test]
fn a_finished_game_is_reviewed_with_one_key() {
    let mut ui = Ui::two(DITHERING.0);
    ui.keys(":b8\n:i1\nr").run_bots();
    assert_eq!((move_list(&ui).as_str(), panel(&ui).colours[0]), ("b8?? i1", Colour::Blue));
}

#[test]
fn a_review_rests_when_closed_and_survives_a_breakdown() {
    let mut ui = viewing(DITHERING);
    let first = ui.keys("r").0.task().unwrap();
    let second = ui.send(Input::Done(first.run(&quoridor_bots::registry()))).0.task().unwrap();
    assert_eq!((ui.keys("r").0.task(), ui.stage().review()), (None, None));
    assert_eq!(ui.keys("r").0.task().as_ref(), Some(&second));
    assert_eq!(ui.send(Input::Done(second.failed("the worker died"))).0.task(), None);
    assert!(ui.notes().contains("The worker died."));
    assert_eq!(ui.act(Action::Review).0.task(), Some(second));
    assert_eq!(ui.keys("~").0.task(), None);
}

#[test]
fn four_players_are_told_that_there_is_no_review() {
    let mut ui = viewing(("/ / e1 a5 e9 i5 / 5 5 5 5 / 1", "e2"));
    assert!(ui.keys("r").notes().contains("Only games of two players can be reviewed."));
    assert_eq!(ui.0.task(), None);
}
