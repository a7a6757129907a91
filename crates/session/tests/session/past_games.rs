//! Past games: each kept exactly once, whatever happens to the store.

use std::io;
use std::sync::{Arc, Mutex};

use quoridor_persistence::{MemoryStore, Store};
use quoridor_rules::Player;
use quoridor_session::{NewGame, Owner, Session};

use crate::{advance, finish, import, open, record, seats};

/// A store with only so much room, which stops for good after so many writes.
#[derive(Clone)]
struct Limited {
    inner: MemoryStore,
    room: usize,
    writes_left: Arc<Mutex<usize>>,
}

impl Limited {
    fn new(inner: &MemoryStore, room: usize, writes: usize) -> Self {
        Self { inner: inner.clone(), room, writes_left: Arc::new(Mutex::new(writes)) }
    }
}

impl Store for Limited {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.inner.read(name)
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        let mut writes_left = self.writes_left.lock().unwrap();
        *writes_left = writes_left.checked_sub(1).ok_or(io::Error::other("killed"))?;
        if used(&self.inner) + new.len() - old.map_or(0, <[u8]>::len) > self.room {
            return Err(io::Error::other("full"));
        }
        self.inner.replace(name, old, new)
    }
}

fn used(store: &MemoryStore) -> usize {
    store.contents().values().map(Vec::len).sum()
}

fn resign_games(session: &mut Session, count: usize) {
    for _ in 0..count {
        session.start(&NewGame::rated(), 7).unwrap();
        session.resign(Player::One).unwrap();
    }
}

fn count(store: &MemoryStore) -> usize {
    let past = open(store).past_games();
    assert_eq!(past.problems, [""; 0]);
    past.items.len()
}

#[test]
fn a_kill_at_any_write_keeps_a_game_exactly_once() {
    for earlier in [0, 99, 100] {
        let mut kept = Vec::new();
        for writes in 0..12 {
            let store = MemoryStore::new();
            let mut session = open(&store);
            resign_games(&mut session, earlier);
            session.start(&NewGame::rated(), 7).unwrap();
            open(&Limited::new(&store, usize::MAX, writes)).resign(Player::One).unwrap();

            let mut session = open(&store);
            let has_ended = session.unfinished().is_none();
            assert_eq!(count(&store), earlier + usize::from(has_ended));
            kept.push(has_ended);
            let _ = session.resign(Player::One);
            resign_games(&mut session, 1);
            assert_eq!(
                (count(&store), session.rating().games() as usize),
                (earlier + 2, earlier + 2)
            );
            assert!(store.contents()["spare.bin"].is_empty());
        }
        assert!(!kept[0] && kept[1..].iter().all(|&it| it));
    }
}

#[test]
fn a_moves_write_does_not_grow_with_the_past_games() {
    let store = MemoryStore::new();
    let mut session = open(&store);
    resign_games(&mut session, 150);
    let size = store.contents()["save.bin"].len();
    resign_games(&mut session, 600);
    session.start(&seats("human,human"), 1).unwrap();
    let mut before = store.contents();
    advance(&mut session);
    before.retain(|name, bytes| store.contents()[name] != *bytes);
    assert_eq!(before.keys().collect::<Vec<_>>(), ["save.bin", "save.previous.bin"]);
    assert!(store.contents()["save.bin"].len() < size + 100);
}

#[test]
fn when_room_runs_out_the_game_in_progress_comes_first_and_nothing_is_deleted() {
    let store = MemoryStore::new();
    let mut session = open(&Limited::new(&store, 70_000, usize::MAX));
    let mut finished = 0;
    while session.unsaved_games().is_empty() {
        resign_games(&mut session, 1);
        finished += 1;
    }
    assert!(session.past_games_error().is_some());
    assert_eq!((count(&store), session.past_games().items.len()), (finished - 1, finished));

    assert_eq!(open(&store).rating().games() as usize, finished, "its result is safe");
    assert_eq!(session.backup().games, finished);

    session.start(&seats("hard,hard"), 1).unwrap();
    finish(&mut session);
    assert!(session.save_error().is_none());
    for game in session.past_games().items.iter().take(100) {
        session.delete_past_game(game).unwrap();
    }
    assert!(session.past_games_error().is_none());
    assert_eq!(count(&store), finished + 1 - 100);
}

#[test]
fn a_damaged_volume_is_reported_and_left_alone() {
    let store = MemoryStore::new();
    resign_games(&mut open(&store), 101);
    store.insert("games-2.bin", b"QUORIDOR, or so");
    resign_games(&mut open(&store), 1);
    let past = open(&store).past_games();
    assert!(
        past.items.len() == 101 && past.problems[0].starts_with("the file games-2.bin is damaged"),
        "{past:?}"
    );
    assert_eq!(store.contents()["games-2.bin"], b"QUORIDOR, or so");
}

#[test]
fn past_games_outlast_the_loss_of_the_save() {
    let store = MemoryStore::new();
    resign_games(&mut open(&store), 101);
    for name in ["save.bin", "save.previous.bin"] {
        store.insert(name, b"gone");
    }
    let mut session = open(&store);
    session.start(&seats("easy,easy"), 1).unwrap();
    finish(&mut session);
    assert_eq!(count(&store), 102);
}

#[test]
fn notes_and_a_review_stay_with_their_game_also_from_two_windows() {
    let store = MemoryStore::new();
    let mut session = open(&store);
    import(&mut session, "1. e2 e8 1-0", Owner::Anybody);
    let game = session.past_games().items.remove(0);
    for notes in ["1. e2 (1. d1) e8 1-0", "1. e2 e8 {calm} 1-0"] {
        open(&store).update_past_game(&game, &game.clone().with_record(&record(notes)).unwrap());
    }
    open(&store).update_past_game(&game, &game.clone().with_review(vec![7]));
    let kept = open(&store).past_games().items;
    assert_eq!(kept[0].to_record().movetext(), "1. e2 (1. d1) 1... e8 {calm} 1-0");
    assert_eq!((kept.len(), kept[0].review()), (1, Some(&[7][..])));
    assert!(game.with_record(&record("1. d1 1-0")).is_err());
}

#[test]
fn games_that_outgrow_their_volume_move_to_another() {
    let store = MemoryStore::new();
    let mut session = open(&store);
    resign_games(&mut session, 12);
    for game in session.past_games().items {
        session.update_past_game(&game, &game.clone().with_review(vec![7; 200_000]));
        assert!(session.save_error().is_none());
    }
    let games = open(&store).past_games().items;
    assert!(games.len() == 12 && games.iter().all(|game| game.review().is_some()));
}

/// A store that fails the test if the oldest games are read.
#[derive(Clone)]
struct WithoutOldest(MemoryStore);

impl Store for WithoutOldest {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        assert_ne!(name, "games-1.bin");
        self.0.read(name)
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        self.0.replace(name, old, new)
    }
}

#[test]
fn a_game_from_a_server_is_kept_once_without_reading_old_games() {
    let store = MemoryStore::new();
    let [old, new] = ["old", "new"].map(|link| record("1. e2 e8 1-0").with_tag("Link", link));
    open(&store).keep_finished_game(&old).unwrap();
    let others: Vec<_> = (0..250).map(|round| format!("[Round \"{round}\"] 1. e2 1-0")).collect();
    import(&mut open(&store), &others.join("\n\n"), Owner::Anybody);

    let mut session = open(&WithoutOldest(store.clone()));
    for game in [&new, &new, &old] {
        session.keep_finished_game(game).unwrap();
    }
    assert_eq!(count(&store), 252);
}
