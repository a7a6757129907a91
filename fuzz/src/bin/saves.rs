//! A save: the bytes as a whole file, and as the payload of an intact envelope.

#![no_main]

use quoridor_bot_api::Registry;
use quoridor_fuzz::{Hasty, assert_legal, assert_printable};
use quoridor_persistence::{LoadError, MemoryStore};
use quoridor_session::{NewGame, Session, Table};

const LEVELS: [&str; 3] = ["easy", "medium", "hard"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(bytes);
    // A whole file, such as a fixture, gets its envelope anew, so that changes to it are decoded.
    let inside = bytes.strip_prefix(b"QUORIDOR").and_then(|rest| rest.get(8..));
    check(&sealed(inside.and_then(|rest| Some(rest.split_last_chunk::<4>()?.0)).unwrap_or(bytes)));
});

fn sealed(payload: &[u8]) -> Vec<u8> {
    let (version, length) = (1_u32.to_le_bytes(), (payload.len() as u32).to_le_bytes());
    let mut file = [b"QUORIDOR".as_slice(), &version, &length, payload].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

fn open(store: &MemoryStore) -> Result<Session, LoadError> {
    let mut registry = Registry::new();
    for level in LEVELS {
        registry.register(level, |_| Ok(Box::new(Hasty)));
    }
    Session::open(store.clone(), registry, &LEVELS)
}

fn check(file: &[u8]) {
    let store = MemoryStore::new();
    store.insert("save.bin", file);
    let before = store.contents();
    let opened = open(&store);
    assert_eq!(store.contents(), before, "opening writes nothing");
    let mut session = match opened {
        Ok(session) => session,
        Err(why) => return assert_printable(&why),
    };

    if let Some(recovery) = session.recovery() {
        assert_printable(recovery);
        assert!(session.latest().is_none());
        session.save().unwrap();
        return assert_eq!(store.contents()["save.damaged-1.bin"], file);
    }
    session.unfinished().inspect(|table| check_table(table, false));
    session.last_finished().inspect(|table| check_table(table, true));
    play_on(&mut session);
    session.save().unwrap();

    let again = open(&store).unwrap();
    assert_eq!(again.recovery(), None);
    assert_eq!(again.unfinished(), session.unfinished());
    assert_eq!(again.last_finished(), session.last_finished());
    assert_eq!(again.last_choices(), session.last_choices());
    assert_eq!(LEVELS.map(|level| again.tally(level)), LEVELS.map(|level| session.tally(level)));
}

fn check_table(table: &Table, is_over: bool) {
    assert_legal(table.game());
    assert_eq!(table.outcome().is_some(), is_over);
    assert_eq!(table.seats().len(), table.position().player_count().get());
}

/// Plays a move, ends the game and starts the next.
fn play_on(session: &mut Session) {
    match (session.resumable().map(|table| table.position().legal_moves()), session.job()) {
        (Ok(_), Some(job)) => {
            let reply = job.run(session.registry()).unwrap();
            assert!(session.accept(&reply).unwrap().is_some());
        }
        (Ok(moves), None) => _ = session.play(moves.into_iter().next().unwrap()).unwrap(),
        (Err(why), _) => assert_printable(&why),
    }
    if session.decided().is_some() {
        session.finish().unwrap();
    } else if let Some(person) = session.unfinished().and_then(Table::next_human) {
        assert_ne!(session.resign(person).unwrap().winner, person);
    }
    let choices = session.last_choices().cloned().unwrap_or_else(|| NewGame::against("easy"));
    if let Err(why) = session.replace(&choices, 0) {
        assert_printable(&why);
    }
}
