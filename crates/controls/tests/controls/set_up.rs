//! Setting up a position.

use quoridor_controls::{Action, ShapeKind};

use crate::Ui;

fn editor() -> Ui {
    let mut ui = Ui::new();
    ui.choose("Analysis").keys("o");
    ui
}

#[test]
fn pawns_walls_hands_and_the_turn_are_set_and_then_analysed() {
    let mut ui = editor();
    ui.keys("↑←").tap(4.5, 0.5).tap(7.5, 2.5).keys("--t").typed("a1h c5v c5v").act(Action::More(0));
    assert_eq!(ui.keys("e").shown(), "a1..d2-h7.11-8.2");
    assert!(ui.stage().analysis().is_some());
}

#[test]
fn what_is_impossible_is_refused_with_its_reason() {
    let mut ui = editor();
    for (typed, reason) in [
        ("a9", "Not a9: Blue would be home, and the game over."),
        ("a1v a2h a1", "Not a1: Blue would have no route."),
        ("b2h", "Not b2h: "),
        ("c1 b1h c1v", "Not c1v: it would leave Blue without a route."),
    ] {
        let notes = ui.typed(typed).notes();
        assert!(notes.starts_with(reason), "{notes}");
    }
}

#[test]
fn a_tap_picks_a_wall_of_the_board_to_remove_and_escape_changes_nothing() {
    let mut ui = editor();
    ui.typed("a1v").keys("m").tap(1.0, 8.0);
    assert_eq!(
        (ui.shapes(ShapeKind::MarkedWall), ui.stage().buttons[3].label.as_str()),
        (vec!["a1v"], "Remove")
    );
    assert_eq!(ui.keys("\n").shown(), "&ply=0");
    assert_eq!(ui.keys("~b").stage().board.size, 7);
    assert_eq!(ui.keys("~y").stage().board.size, 9);
}

#[test]
fn the_start_screen_leads_back_to_a_position_that_was_set_up() {
    let mut ui = editor();
    let link = ui.typed("c5").keys("e").shown();
    assert_eq!(ui.keys("~").choose("Analysis").keys("\n").shown(), link);
}

#[test]
fn a_set_up_loses_no_moves() {
    let mut ui = Ui::new();
    let moves = ui.choose("Analysis").typed("e2 e8").keys("←").typed("d9").movetext();
    assert_eq!(ui.keys("oe").movetext(), moves);
    assert_eq!(ui.keys("o").typed("c5").keys("e").movetext(), "*");
    assert_eq!(ui.keys("o").typed("c6").keys("e~").movetext(), moves);
    assert_eq!(ui.keys("~").choose("Analysis").items().len(), 3, "each position is kept too");
}

#[test]
fn clearing_and_a_change_of_board_can_be_undone() {
    let mut ui = editor();
    let before = ui.typed("c5 a1h").shown();
    assert_eq!(ui.keys("xz").shown(), before);
    assert_eq!(ui.keys("bb").stage().board.size, 5);
    assert_eq!(ui.keys("zz").shown(), before);
    assert_eq!(ui.keys("zzz").shown(), "&ply=0");
}

#[test]
fn walls_come_out_of_the_hands_only_until_a_hand_is_entered() {
    let mut ui = editor();
    assert_eq!(ui.typed("a1h c1h a1h").shown(), "c1..e1-e9.9-10.1");
    ui.act(Action::Less(0)).act(Action::More(1));
    assert_eq!(ui.typed("a3h c3h c1h").shown(), "a3c3..e1-e9.8-11.1");
}

#[test]
fn a_second_press_of_place_leaves_the_wall_and_done_takes_a_chosen_preview_along() {
    let mut ui = editor();
    ui.keys("m").tap(1.0, 8.0).act(Action::Confirm).act(Action::Confirm);
    assert_eq!(ui.shown(), "a1..e1-e9.9-10.1");
    assert!(ui.tap(2.0, 8.0).keys("e").notes().contains("overlaps"));
    assert_eq!(ui.tap(3.0, 8.0).keys("e").shown(), "a1c1..e1-e9.9-9.1");
    assert_eq!(editor().keys("me").shown(), "&ply=0", "nobody chose that preview");
}

#[test]
fn leaving_asks_only_if_the_position_has_changed() {
    assert!(editor().keys("↑z~").stage().analysis().is_some());
    let mut ui = editor();
    let changed = ui.typed("c5").shown();
    assert_eq!(ui.keys("~").question(), Some("Drop this set-up?"));
    assert_eq!(ui.keys("\n").shown(), changed);
    assert_eq!(ui.typed("menu yes").shown(), "&ply=0");
}
