//! A reload keeps what was open.

use quoridor_controls::{Action, Bookmark, Input, Key};
use quoridor_persistence::MemoryStore;
use serde_json::{Value, json};

use crate::Ui;

fn restored(store: &MemoryStore, bookmark: Value) -> Ui {
    let mut ui = Ui::open(store);
    ui.0.restore(serde_json::from_value::<Bookmark>(bookmark).unwrap());
    ui
}

#[track_caller]
fn assert_survives_reload(ui: &Ui, store: &MemoryStore) {
    let after = restored(store, serde_json::to_value(ui.0.bookmark()).unwrap());
    let (new, old) = (after.0.view(), ui.0.view());
    assert_eq!((&new.screen, &new.notes, &new.commands), (&old.screen, &old.notes, &old.commands));
    assert_eq!((after.0.task(), after.0.share_link()), (ui.0.task(), ui.0.share_link()));
}

#[test]
fn the_game_the_manual_and_the_last_game_are_found_again() {
    let store = MemoryStore::new();
    let mut ui = Ui::open(&store);
    ui.choose("Two people");
    for keys in ["\n", "g→→", "~xyv←"] {
        assert_survives_reload(ui.keys(keys), &store);
    }
    assert_survives_reload(ui.send(Input::Link("&ply=0".into())), &store);
}

#[test]
fn a_file_is_found_again_with_its_review_as_far_as_that_had_come() {
    let store = MemoryStore::new();
    let mut ui = Ui::open(&store);
    let file = "1. e2 *\n\n1. e33 *\n\n[Position \"/ / a3 e2 / 1 0 / 1 / 5\"]\n1. a4 e1";
    assert_survives_reload(ui.send(Input::Paste(file.into())), &store);
    let first = ui.send(Input::Key(Key::PageDown)).keys("r").0.task().unwrap();
    assert_survives_reload(ui.send(Input::Done(first.run(&quoridor_bots::registry()))), &store);
    assert_survives_reload(ui.run_bots().keys("l→"), &store);
}

#[test]
fn a_bookmark_that_makes_no_sense_is_told_of() {
    let store = MemoryStore::new();
    let good = Ui::open(&store).send(Input::Link("e2".into())).0.bookmark();
    for (path, value) in [
        ("games/0/facing/size", json!(5)),
        ("index", json!(1)),
        ("games/0/names", json!([])),
        ("games/0/tree", json!("1. d1")),
    ] {
        let mut bad = serde_json::to_value(&good).unwrap();
        *bad.pointer_mut(&format!("/screen/Viewer/0/{path}")).unwrap() = value;
        assert_eq!(restored(&store, bad).notes(), "The game that was open cannot be shown again.");
    }
}

#[test]
fn an_analysis_a_set_up_and_a_past_game_are_found_again_with_the_way_back() {
    let store = MemoryStore::new();
    let mut ui = Ui::open(&store);
    ui.choose("Analysis").typed("e2 e8 undo e2h undo");
    assert_survives_reload(&ui, &store);
    assert_survives_reload(ui.keys("o↑"), &store);
    let mut after = restored(&store, serde_json::to_value(ui.keys("~y~").0.bookmark()).unwrap());
    assert_eq!(after.choose("Analysis").keys("\n").movetext(), "1. e2 e8 (1... e2h) *");

    ui.choose("Two people").keys("\nxy~").choose("Past games").keys("\n←");
    assert_survives_reload(&ui, &store);
    let mut after = restored(&store, serde_json::to_value(ui.0.bookmark()).unwrap());
    assert_eq!(after.keys("~").items().len(), 1);
    assert_survives_reload(ui.keys("~~").choose("Puzzles"), &store);
}

#[test]
fn a_bookmark_takes_the_place_of_what_is_open() {
    let mut ui = Ui::new();
    ui.send(quoridor_controls::Input::Link("e2e8".into()));
    ui.0.restore(ui.0.bookmark());
    assert!(matches!(ui.keys("~").0.view().screen, quoridor_controls::Screen::Menu(_)));
}

#[test]
fn a_custom_game_a_result_and_a_mistake_are_found_again() {
    let store = MemoryStore::new();
    let mut ui = Ui::open(&store);
    ui.choose("Custom game").choose("Players").choose("Board").choose("Walls each").choose("Clock");
    assert_survives_reload(ui.act(Action::Focus(0)), &store);
    assert_survives_reload(ui.keys("~").choose("Two people").keys("xy"), &store);
    ui.send(Input::Link("..a8-i2.0-0.1_b8h2c8h1".into())).keys("r").run_bots();
    assert_survives_reload(ui.keys("mn"), &store);
}
