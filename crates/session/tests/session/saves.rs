//! What is saved when, and what happens when saving goes wrong.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use quoridor_persistence::{MemoryStore, SaveError, Store};
use quoridor_rules::Player;
use quoridor_session::{NewGame, Session};

use crate::{START, advance, finish, game, mv, open, seats, tally};

/// A store that takes only so many more writes.
#[derive(Clone)]
struct Filling {
    store: MemoryStore,
    room: Arc<AtomicUsize>,
}

impl Filling {
    fn new(room: usize) -> Self {
        Self { store: MemoryStore::new(), room: Arc::new(room.into()) }
    }
}

impl Store for Filling {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.store.read(name)
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        let room = self.room.load(Ordering::Relaxed).checked_sub(1);
        self.room.store(room.ok_or(io::ErrorKind::StorageFull)?, Ordering::Relaxed);
        self.store.replace(name, old, new)
    }
}

#[test]
fn without_autosave_changes_wait_for_a_save() {
    let store = MemoryStore::new();
    let mut session = open(&store);
    let state = |session: &Session| (session.has_pending_changes(), open(&store).hints());
    session.set_autosave(false);
    session.set_hints(true);
    assert_eq!(state(&session), (true, false));
    session.save().unwrap();
    assert_eq!(state(&session), (false, true));

    session.set_hints(false);
    session.reload().unwrap();
    assert_eq!((state(&session), session.hints()), ((false, true), true));

    session.set_hints(false);
    session.set_autosave(false);
    assert_eq!(state(&session), (true, true));
    session.set_autosave(true);
    assert_eq!(state(&session), (false, false));
}

#[test]
fn a_result_counts_once_whichever_write_was_the_last() {
    let mut ended = 0;
    for room in 1..60 {
        let store = Filling::new(room);
        let mut crashing = open(&store);
        crashing.start(&NewGame::against("easy"), 3).unwrap();
        finish(&mut crashing);
        ended += usize::from(crashing.save_error().is_none());

        let mut session = open(&store.store);
        finish(&mut session);
        assert_eq!(session.last_finished(), crashing.last_finished());
        let (wins, losses) = tally(&session, "easy");
        assert_eq!(wins + losses, 1);
    }
    assert!(ended > 0, "the crashes should reach past the end of the game");
}

#[test]
fn play_goes_on_without_a_store_and_the_next_move_tries_again() {
    let store = Filling::new(0);
    let mut session = open(&store);
    session.start(&seats("human,human").with_first(Player::One), 0).unwrap();
    session.play(mv("e2")).unwrap();
    assert!(matches!(session.save_error(), Some(SaveError::Store(_))));
    assert!(matches!(session.save(), Err(SaveError::Store(_))));

    store.room.store(9, Ordering::Relaxed);
    session.play(mv("e8")).unwrap();
    assert!(session.save_error().is_none());
    assert_eq!(open(&store).unfinished().unwrap().game(), &game(START, "e2 e8"));
}

#[test]
fn a_second_window_neither_overwrites_nor_counts_again() {
    let store = MemoryStore::new();
    let mut first = open(&store);
    first.start(&NewGame::against("easy"), 0).unwrap();
    let mut second = open(&store);
    first.resign(Player::One).unwrap();
    first.start(&NewGame::against("hard"), 0).unwrap();

    second.resign(Player::One).unwrap();
    assert!(matches!(second.save_error(), Some(SaveError::Conflict)));
    assert!(matches!(second.save(), Err(SaveError::Conflict)));
    second.reload().unwrap();
    assert!(second.save_error().is_none());
    assert_eq!((second.unfinished(), tally(&second, "easy")), (first.unfinished(), (0, 1)));
}

#[test]
fn every_cut_and_flipped_byte_goes_back_one_move_and_keeps_the_original() {
    let store = MemoryStore::new();
    let mut session = open(&store);
    session.start(&NewGame::against("medium"), 9).unwrap();
    (0..6).for_each(|_| advance(&mut session));
    let previous = session.unfinished().cloned();
    advance(&mut session);

    let files = store.contents();
    let good = &files["save.bin"];
    for index in 0..good.len() {
        let mut flipped = good.clone();
        flipped[index] ^= 0xff;
        for damaged in [&good[..index], &flipped] {
            let store = MemoryStore::new();
            store.insert("save.previous.bin", &files["save.previous.bin"]);
            store.insert("save.bin", damaged);
            let mut session = open(&store);
            assert_eq!(session.unfinished().cloned(), previous);
            session.save().unwrap();
            let kept_as = session.recovery().unwrap().kept_as.as_ref().unwrap();
            assert_eq!(store.contents()[kept_as], damaged);
            assert_eq!(open(&store).recovery(), None);
        }
    }
}
