//! Puzzles, and trying a mistake again.

use quoridor_controls::{Action, Colour, Input, Key};
use quoridor_persistence::MemoryStore;
use quoridor_puzzles::Puzzle;
use quoridor_rules::Player;

use crate::Ui;

/// A puzzle of two moves whose solver is player 2.
fn puzzle() -> &'static Puzzle {
    let suits = |it: &&Puzzle| {
        it.is_proved()
            && it.solution().len() == 3
            && it.position().steps_to_go(Player::One) > 4
            && it.position().turn() == Player::Two
    };
    quoridor_puzzles::all().iter().find(suits).unwrap()
}

fn opened() -> Ui {
    let mut ui = Ui::full(&MemoryStore::new());
    ui.send(Input::Paste(format!("Try https://example.org/#PUZZLE={}.", puzzle().id())));
    ui
}

#[test]
fn the_solver_is_blue_the_defence_follows_a_pause_and_a_solution_raises_the_rating() {
    let (mut ui, solution) = (opened(), puzzle().solution());
    assert_eq!((ui.stage().colour, ui.stage().board.rows[0]), (Colour::Blue, '1'));
    assert_eq!(ui.0.share_link(), Some(format!("puzzle={}", puzzle().id())));
    assert_eq!(ui.typed(&solution[0].to_string()).stage().rounds[0].entries.len(), 1);
    assert!(!ui.0.task().unwrap().pause().is_zero());
    assert!(ui.run_bots().notes().contains(&format!("Orange answers {}.", solution[1])));
    assert_eq!(ui.typed(&solution[2].to_string()).stage().status, "Solved");
    assert!(ui.0.session().puzzle_rating().value() > 700);
    let title = ui.stage().title.clone();
    assert_ne!(ui.keys("n").stage().title, title);
}

#[test]
fn a_wrong_try_is_refuted_and_only_the_first_try_counts() {
    let mut ui = opened();
    // The refutation comes a move at a time, and its reason after the last.
    let mut plies = vec![];
    ui.keys("\n");
    while let Some(task) = ui.0.task() {
        assert!(!ui.notes().contains("answers"), "{}", ui.notes());
        plies.push(
            ui.send(Input::Done(task.run(ui.0.session().registry())))
                .0
                .shown()
                .unwrap()
                .0
                .moves()
                .len(),
        );
    }
    assert!(plies.len() > 3 && plies.iter().copied().eq(1..=plies.len()), "{plies:?}");
    let notes = ui.notes();
    assert!(
        notes.contains(" does not win. Orange answers ") && notes.contains(" to go and you have "),
        "{notes}"
    );
    let fallen = ui.0.session().puzzle_rating();
    assert!(fallen.value() < 700);

    assert_eq!(ui.keys("\n").stage().rounds.len(), 0);
    for mv in puzzle().solution().iter().step_by(2) {
        assert_eq!(ui.keys("l").notes(), format!("The move is {mv}. Play it."));
        ui.typed(&mv.to_string()).run_bots();
    }
    assert_eq!((ui.stage().status.as_str(), ui.0.session().puzzle_rating()), ("Solved", fallen));
    assert!(ui.keys("e").stage().analysis().is_some());
    assert_eq!(ui.keys("~").stage().status, "Solved");
}

#[test]
fn a_link_to_no_puzzle_says_so() {
    let mut ui = Ui::new();
    assert!(ui.send(Input::Link("puzzle=xyz".into())).notes().contains("six characters"));
    assert_eq!(ui.send(Input::Link("puzzle=000000".into())).notes(), "There is no puzzle 000000.");
}

#[test]
fn each_mistake_is_tried_again_and_then_the_review_is_back() {
    let mut ui = Ui::new();
    ui.send(Input::Link("..a8-i2.0-0.1_b8h2c8h1".into())).keys("r").run_bots();
    let accuracy = ui.stage().review().unwrap().accuracy;
    assert_eq!(accuracy, [Some(0), Some(0)]);

    // The better move is kept back, and trying again begins with the mistake on the board.
    let comment = |ui: &mut Ui| ui.stage().review().unwrap().comment.join(" ");
    assert!(!comment(ui.act(Action::GoTo(2))).contains("Better is"));
    assert!(
        ui.stage()
            .board
            .shapes
            .iter()
            .all(|shape| shape.kind == quoridor_controls::ShapeKind::Trail)
    );
    assert_eq!(ui.keys("m").stage().title, "Mistake 2 of 3");
    assert!(comment(ui.keys("~ll")).contains("Better is i1"));
    assert_eq!(ui.act(Action::GoTo(1)).keys("m").stage().title, "Mistake 1 of 3");
    assert_eq!(ui.notes(), "b8 was a blunder here. Find a better move.");
    assert!(
        ui.typed("b8")
            .run_bots()
            .notes()
            .starts_with("b8 is the move of the game. Orange answers i1")
    );
    assert!(ui.typed("a7").run_bots().notes().starts_with("a7 is not good enough."));
    assert_eq!(ui.typed("a9").notes(), "a9 is the best move.");
    assert_eq!(ui.keys("n").stage().colour, Colour::Orange);
    assert!(ui.keys("nn").stage().review().is_some());
}

#[test]
fn against_a_bot_only_the_persons_mistakes_are_offered() {
    let mut ui = Ui::playing("human,easy", "/ / a8 i2 / 0 0 / 1");
    assert_eq!(
        ui.typed("b8").run_bots().keys("r").run_bots().keys("m").stage().title,
        "Mistake 1 of 1"
    );
}

#[test]
fn the_analysis_board_opens_once_the_solution_is_shown() {
    let mut ui = opened();
    assert!(ui.keys("e").stage().analysis().is_none());
    assert!(ui.keys("le").stage().analysis().is_some());
    assert!(ui.keys("~").notes().starts_with("The move is "), "{}", ui.notes());
}

#[test]
fn after_the_solution_confirm_plays_that_move_or_none() {
    for puzzle in quoridor_puzzles::all().iter().step_by(40) {
        for confirm in [Input::Key(Key::Enter), Input::Action(Action::Confirm)] {
            let mut ui = Ui::new();
            ui.send(Input::Link(format!("puzzle={}", puzzle.id()))).act(Action::Solution);
            let (game, _) = ui.send(confirm).0.shown().unwrap();
            assert!(puzzle.solution().starts_with(game.moves()), "{}", puzzle.id());
        }
    }
}
