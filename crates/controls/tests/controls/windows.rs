//! Trouble with the store: a second window, damage, a refusal.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use quoridor_controls::{Action, Input};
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
    let name = store.contents().into_keys().min_by_key(String::len).unwrap();
    store.insert(&name, b"scribble");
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
fn a_move_can_be_drawn_before_it_is_saved_but_never_waits_past_the_next_input() {
    let store = Fillable::default();
    let mut ui = Ui::open(&store);
    ui.choose("Two people");
    let mut ui = Ui(ui.0.with_deferred_saving());
    let step = |ui: &mut Ui| ui.0.handle(Input::Action(Action::Confirm));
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
