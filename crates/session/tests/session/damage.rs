//! Whatever happens to a stored file, nothing is lost without a word.

use std::io;

use quoridor_persistence::{MemoryStore, Store};
use quoridor_session::{NewGame, Owner};

use crate::{analysis, copy_of, decide, import, open, open_dated, seats, without};

/// A profile with three volumes of games, and some of everything else.
fn profile() -> MemoryStore {
    let store = MemoryStore::new();
    let mut session = open_dated(&store);
    let games: Vec<_> = (0..250).map(|round| format!("[Round \"{round}\"] 1. e2 1-0")).collect();
    import(&mut session, &games.join("\n\n"), Owner::Anybody);
    decide(&mut session, &NewGame::rated(), true);
    session.add_puzzle_result(1, 900, false);
    session.keep_analysis(&analysis("Reed", "c3h"), None).unwrap();
    session.start(&seats("human,human"), 1).unwrap();
    store
}

/// A store in which one name cannot be read.
#[derive(Clone)]
struct Unreadable(MemoryStore, String);

impl Store for Unreadable {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        if name == self.1 { Err(io::Error::other("bad sector")) } else { self.0.read(name) }
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        self.read(name)?;
        self.0.replace(name, old, new)
    }
}

#[test]
fn a_backup_is_whole_or_names_the_file_that_is_removed_damaged_or_unreadable() {
    let store = profile();
    let whole = open(&store).backup();
    assert_eq!((whole.games, whole.problems.len()), (251, 0));
    for (name, bytes) in store.contents() {
        let mut harmed = vec![open(&without(&store, &name))];
        for place in [0, bytes.len() / 2, bytes.len().saturating_sub(21)] {
            let mut flipped = bytes.clone();
            flipped.get_mut(place).into_iter().for_each(|byte| *byte ^= 0x10);
            for damaged in [&flipped[..], &bytes[..place]] {
                let copy = copy_of(&store);
                copy.insert(&name, damaged);
                harmed.push(open(&copy));
            }
        }
        if name != "save.bin" {
            harmed.push(open(&Unreadable(store.clone(), name.clone())));
        }
        for mut session in harmed {
            let backup = session.backup();
            let called = if name == "save.bin" { "the save" } else { &name };
            let is_named = backup.problems.iter().any(|problem| problem.contains(called));
            assert!(backup.bytes == whole.bytes || is_named, "{name}: {:?}", backup.problems);
            assert!(backup.games >= 151, "{name}");
        }
    }
}

#[test]
fn a_flipped_byte_costs_one_game_and_stays_until_a_repair_sets_it_aside() {
    let store = profile();
    let backup = open(&store).backup();
    let mut bytes = store.contents()["games-2.bin"].clone();
    bytes[3000] ^= 1;
    store.insert("games-2.bin", &bytes);
    let mut session = open(&store);
    let neighbour = session.past_games().items.remove(150);
    session.delete_past_game(&neighbour).unwrap();
    let past = session.past_games();
    assert_eq!(past.items.len(), 249);
    assert_eq!(
        past.problems,
        ["the file games-2.bin is damaged in 1 place, so some past games are left out"]
    );

    session.repair().unwrap();
    let aside = &store.contents()["save.damaged-1.bin"];
    assert!(bytes.windows(aside.len()).any(|window| window == aside));
    let restored = session.restore(&backup.bytes).unwrap();
    assert_eq!((restored.games, restored.problems.len()), (2, 0));
}

#[test]
fn a_missing_volume_is_not_written_over_and_is_read_when_it_is_back() {
    let whole = profile();
    let store = without(&whole, "games-3.bin");
    import(&mut open(&store), "1. d1 1-0", Owner::Anybody);
    assert_eq!(open(&store).past_games().problems.len(), 1);
    store.insert("games-3.bin", &whole.contents()["games-3.bin"]);
    let past = open(&store).past_games();
    assert_eq!((past.items.len(), past.problems.len()), (252, 0));
}

#[test]
fn deleting_all_reaches_past_a_missing_volume() {
    let store = without(&profile(), "games-2.bin");
    open(&store).delete_past_games().unwrap();
    let past = open(&store).past_games();
    assert_eq!((past.items.len(), past.problems.len()), (0, 0));
    assert!(store.contents()["games-3.bin"].len() < 30);
}

#[test]
fn a_deletion_that_cannot_reach_its_game_fails() {
    let store = profile();
    let game = open(&store).past_games().items.remove(150);
    let mut session = open(&Unreadable(store.clone(), "games-2.bin".into()));
    assert!(session.delete_past_game(&game).is_err() && session.delete_past_games().is_err());
    assert_eq!(open(&store).past_games().items.len(), 100);
}
