//! Trouble with the store: a second window, damage, a refusal.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use quoridor_controls::{Action, Input, Key};
use quoridor_persistence::{MemoryStore, Store};

use crate::Ui;

#[test]
fn a_second_window_neither_overwrites_nor_counts_twice() {
    let store = MemoryStore::new();
    let mut first = Ui::open(&store);
    first.keys("\n");
    let (mut second, mut third) = (Ui::open(&store), Ui::open(&store));
    second.keys("\nx");
    first.keys("xyn");
    assert_eq!(second.keys("y").notes(), "Another window has changed the saved game.");
    third.send(Input::Refresh);
    for ui in [&second, &third, &Ui::open(&store)] {
        assert_eq!(ui.item("Against Easy").detail, "0 won, 1 lost");
    }
}

#[test]
fn a_damaged_save_is_told_also_when_the_game_is_resumed_at_once() {
    let store = MemoryStore::new();
    Ui::open(&store).choose("Two people").keys("\n\n");
    store.insert("save.bin", b"scribble");
    let mut ui = Ui::open(&store);
    assert!(ui.act(Action::Resume).notes().contains("damaged"), "{}", ui.notes());
    assert_eq!(ui.stage().rounds[0].entries.len(), 1);
    assert_eq!(Ui::open(&store).notes(), "");
}

#[derive(Clone, Default)]
struct Fillable(MemoryStore, Arc<AtomicBool>);

impl Store for Fillable {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.0.read(name)
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        if self.1.load(Ordering::Relaxed) {
            return Err(io::Error::other("the disk is full"));
        }
        self.0.replace(name, old, new)
    }
}

#[test]
fn a_full_store_is_told_and_loses_nothing() {
    let store = Fillable::default();
    let mut ui = Ui::open(&store);
    ui.choose("Two people");
    store.1.store(true, Ordering::Relaxed);
    assert!(ui.keys("\n").send(Input::Refresh).notes().starts_with("Not saved: the disk is full"));
    assert_eq!(ui.keys("q").question(), Some("Quit without saving?"));
    store.1.store(false, Ordering::Relaxed);
    assert!(ui.keys("nq").0.has_quit());
    assert_eq!(Ui::open(&store).item("Go on").detail, "Two people, 1 move");
}

#[test]
fn a_full_store_names_the_finished_games_at_stake_and_offers_a_backup_that_has_them() {
    let store = Fillable::default();
    store.1.store(true, Ordering::Relaxed);
    let mut ui = Ui::full(&store);
    let notes = ui.choose("Against Hard").keys("xy~").choose("Against Easy").keys("xyn").notes();
    let loss = "Leaving now loses 2 finished games (Lost against Easy; Lost against Hard)";
    assert!(notes.contains(loss), "{notes}");
    let backup = ui.keys("y").saved_file();
    let mut other = Ui::full(&MemoryStore::new());
    assert!(other.send(Input::File(backup)).keys("y").notes().starts_with("Restored: 2 games"));
}

#[test]
fn a_move_can_be_drawn_before_it_is_saved_but_never_waits_past_the_next_input() {
    let store = Fillable::default();
    let mut ui = Ui::open(&store);
    ui.choose("Two people");
    let mut ui = Ui(ui.0.with_deferred_saving());
    let step = |ui: &mut Ui| ui.0.handle(Input::Key(Key::Enter));
    step(&mut ui);
    assert_eq!((ui.moves().len(), Ui::open(&store).moves().len()), (2, 0));
    step(&mut ui);
    assert_eq!(Ui::open(&store).moves().len(), 2);
    assert!(!ui.0.save());
    assert_eq!(Ui::open(&store).moves(), ui.moves());

    for is_full in [true, false] {
        store.1.store(is_full, Ordering::Relaxed);
        step(&mut ui);
        assert!(ui.0.save());
        assert_eq!(ui.notes().starts_with("Not saved"), is_full);
    }
}

/// A window with three moves that the store has refused, and the store, which has room again.
fn with_unsaved_moves() -> (Ui, Fillable) {
    let store = Fillable::default();
    let mut ui = Ui::open(&store);
    ui.choose("Two people");
    store.1.store(true, Ordering::Relaxed);
    ui.keys("\n\n\n");
    store.1.store(false, Ordering::Relaxed);
    (ui, store)
}

#[test]
fn unsaved_moves_outlast_another_windows_change_of_hints() {
    let (mut first, store) = with_unsaved_moves();
    Ui::open(&store).keys("\nh");
    assert_eq!(first.send(Input::Refresh).keys("\n").notes(), "");
    assert_eq!((first.stage().rounds.len(), first.0.session().hints()), (2, true));
    assert_eq!(Ui::open(&store).item("Go on").detail, "Two people, 4 moves");
}

#[test]
fn unsaved_moves_that_lose_to_another_windows_are_told_of_and_shown() {
    for input in [Input::Refresh, Input::Action(Action::Hints)] {
        let (mut first, store) = with_unsaved_moves();
        let ours = first.0.share_link();
        Ui::open(&store).keys("\n←\n");
        assert!(first.send(input).notes().contains("This is your game, which was not saved."));
        assert_eq!(first.0.share_link(), ours);
        assert_eq!(Ui::open(&store).item("Go on").detail, "Two people, 1 move");
    }
}

#[test]
fn unsaved_moves_outlast_a_reload() {
    let (before, store) = with_unsaved_moves();
    let mut after = Ui::open(&store);
    after.0.restore(before.0.bookmark());
    assert!(after.notes().starts_with("This game was not saved."));
    assert_eq!(after.keys("p4y").moves(), before.moves());
}

#[test]
fn the_news_of_another_window_waits_until_the_manual_is_closed() {
    let store = MemoryStore::new();
    let mut first = Ui::open(&store);
    first.choose("Two people").keys("g");
    Ui::open(&store).keys("\n\n");
    first.send(Input::Refresh);
    assert_eq!(first.keys("→→~").notes(), "Another window has changed the saved game.");
    assert_eq!(first.keys("↓").notes(), "");
}
