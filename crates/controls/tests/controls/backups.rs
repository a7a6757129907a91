//! Moving to another device, and what is lost on this one.

use quoridor_controls::{Input, Request};
use quoridor_persistence::MemoryStore;

use crate::Ui;

const MOVE: &str = "Move to another device";

#[test]
fn a_backup_takes_everything_to_another_device() {
    let (mut old, mut new) = (Ui::full(&MemoryStore::new()), Ui::full(&MemoryStore::new()));
    old.choose("Against Hard").keys("xy~").choose("Analysis").typed("e2").keys("~");
    let file = old.choose("Two people").keys("\n~").choose(MOVE).choose("Back up").saved_file();

    assert_eq!(new.choose(MOVE).choose("Restore").0.take_request(), Some(Request::ChooseFile));
    let refusal = new.send(Input::File(b"1. e2 1-0".into())).notes();
    assert!(refusal.starts_with("Cannot restore that file: it is not a backup."), "{refusal}");
    let news = "Restored: 1 game, 1 result, 1 analysis, the game in progress.";
    assert_eq!(new.send(Input::File(file.clone())).notes(), news);
    assert_eq!(new.item("Against Hard").detail, "0 won, 1 lost");
    assert_eq!(new.item("Go on").detail, "Two people, 1 move");

    assert_eq!(new.send(Input::File(file)).question(), Some("Restore this backup?"));
    assert_eq!(new.keys("y").notes(), "Nothing was added.");
}

#[test]
fn a_game_that_is_finished_on_a_second_device_says_that_it_counts_once() {
    let (mut one, mut other) = (Ui::full(&MemoryStore::new()), Ui::full(&MemoryStore::new()));
    let file = one.choose("Rated game").keys("~").choose(MOVE).choose("Back up").saved_file();
    other.choose(MOVE).send(Input::File(file)).choose("Go on").keys("xy~");
    let file = other.choose(MOVE).choose("Back up").saved_file();

    crate::wait(60);
    one.keys("~").choose("Go on").run_bots().keys("\n").run_bots().keys("~");
    let notes = one.choose(MOVE).send(Input::File(file)).choose("Go on").keys("xy").notes();
    assert!(notes.ends_with("only its first result counts."), "{notes}");
    assert_eq!(one.0.session().rating().games(), 1);
}

#[test]
fn what_cannot_be_read_is_named_until_it_is_given_up() {
    let store = MemoryStore::new();
    Ui::full(&store).choose("Against Hard").keys("xy");
    store.insert("facts-1.bin", b"");
    store.insert("games-1.bin", b"");
    let mut ui = Ui::full(&store);
    assert_eq!(ui.notes(), "The file facts-1.bin is cut short, so some results are left out.");
    assert_eq!(ui.choose(MOVE).choose("Back up").question(), Some("The backup is not complete"));
    assert!(
        ui.keys("~~").choose("Past games").notes().starts_with("The file games-1.bin is cut short")
    );
    assert!(!ui.keys("jy").notes().contains("cut short"));
    assert_eq!(Ui::full(&store).notes(), "");
}
