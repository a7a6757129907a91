//! No work on the analysis board or in the viewer is lost.

use quoridor_controls::{Action, Input, Request};
use quoridor_persistence::MemoryStore;

use crate::Ui;

#[test]
fn every_analysis_is_kept_at_each_change_and_an_untouched_one_is_not() {
    let store = MemoryStore::new();
    Ui::full(&store).choose("Analysis").keys("~").send(Input::Link("e2e8".into())).keys("e←→");
    assert!(store.contents().is_empty());

    Ui::full(&store).choose("Analysis").typed("e2 e8 undo d9");
    Ui::full(&store).choose("Analysis").keys("n").typed("d1").keys("nMy Plan\n");
    Ui::full(&store).send(Input::Link("f1".into())).tap(4.5, 1.5);
    let mut ui = Ui::full(&store);
    assert_eq!(ui.choose("Analysis").labels(), ["f1 e8", "My Plan", "e2 e8"]);
    assert_eq!(ui.choose("e2 e8").movetext(), "1. e2 e8 (1... d9) *");

    // Its main line can change, and it stays one analysis.
    assert_eq!(ui.keys("↓u~").labels().len(), 3);
    assert_eq!(Ui::full(&store).choose("Analysis").choose("e2 e8").shown(), "e2d9");
}

#[test]
fn an_analysis_is_deleted_only_after_asking() {
    let mut ui = Ui::new();
    ui.choose("Analysis").typed("e2").keys("~").choose("Analysis");
    assert_eq!(ui.keys("x").question(), Some("Delete this analysis?"));
    assert_eq!((ui.keys("\n").items().len(), ui.keys("xy").items().len()), (1, 0));
}

#[test]
fn a_removal_can_be_undone_and_that_is_kept_too() {
    let store = MemoryStore::new();
    let mut ui = Ui::open(&store);
    let whole = ui.choose("Analysis").typed("e2 e8 e3 undo d2 undo undo").movetext();
    assert_eq!(ui.keys("x").movetext(), "*");
    assert_eq!((ui.keys("z").movetext(), ui.shown()), (whole.clone(), "e2".into()));
    assert_eq!(Ui::open(&store).choose("Analysis").keys("\n").movetext(), whole);
}

#[test]
fn a_past_game_keeps_its_side_lines_and_its_review() {
    let store = MemoryStore::new();
    let mut ui = Ui::open(&store);
    ui.choose("Past games")
        .send(Input::Paste("[Position \"/ / a8 i2 / 0 0 / 1\"] b8 h2 0-1".into()));
    let review = ui.keys("\nr").run_bots().stage().review().cloned().unwrap();
    ui.act(Action::GoTo(2)).typed("b9 undo undo i1");

    let mut ui = Ui::open(&store);
    ui.choose("Past games").keys("\n");
    assert_eq!(ui.movetext(), "1. b8 h2 (1... h2 2. b9) (1... i1) 0-1");
    assert_eq!((ui.keys("r").0.task(), ui.stage().review()), (None, Some(&review)));
    assert_eq!(ui.keys("~").items().len(), 1);
    assert!(ui.keys("~").choose("Analysis").stage().rounds.is_empty(), "no analysis was made");
}

#[test]
fn the_game_that_has_just_ended_is_a_past_game_too() {
    let store = MemoryStore::new();
    let mut ui = Ui::open(&store);
    let moves = ui.choose("Two people").keys("\nxyv←").typed("a1h").movetext();
    assert!(moves.contains("(1. a1h)"), "{moves}");
    assert_eq!(Ui::open(&store).choose("Past games").keys("\n").movetext(), moves);
}

#[test]
fn a_saved_analysis_opens_as_one_and_goes_back_to_its_file() {
    let store = MemoryStore::new();
    let mut ui = Ui::full(&store);
    let file = ui.choose("Analysis").typed("e2 e8").keys("k").saved_file();

    let mut ui = Ui::full(&store);
    ui.send(Input::File(file)).0.saved_as("mine.txt");
    assert_eq!(ui.keys("→→x").typed("d9").movetext(), "1. e2 d9 *");
    let Some(Request::SaveFile { name, replaces, .. }) = ui.keys("k").0.take_request() else {
        panic!("no file")
    };
    assert_eq!((name.as_str(), replaces), ("mine.txt", true));
    assert_eq!(ui.keys("~").choose("Analysis").items().len(), 1, "it is the one that was kept");
}
