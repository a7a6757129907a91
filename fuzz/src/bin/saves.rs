//! A save, a volume or a backup: the bytes as a whole file, and as the payload of an intact
//! envelope of each format.

#![no_main]

use quoridor_bot_api::Registry;
use quoridor_fuzz::{Hasty, assert_legal, assert_printable};
use quoridor_persistence::{LoadError, MemoryStore};
use quoridor_rules::Player;
use quoridor_session::{NewGame, Session, Table, Viewpoint};

const LEVELS: [&str; 3] = ["easy", "medium", "hard"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(bytes);
    // A whole file, such as a fixture, gets its envelope anew, so that changes to it are decoded.
    let inside = bytes.strip_prefix(b"QUORIDOR").and_then(|rest| rest.get(8..));
    let payload = inside.and_then(|rest| Some(rest.split_last_chunk::<4>()?.0)).unwrap_or(bytes);
    for format in 1..=3 {
        check(&sealed(format, payload));
    }
    for file in [bytes.to_vec(), sealed(2, payload), sealed(3, payload)] {
        check_volume(&file);
        check_backup(&file);
    }
});

fn sealed(format: u32, payload: &[u8]) -> Vec<u8> {
    let (version, length) = (format.to_le_bytes(), (payload.len() as u32).to_le_bytes());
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

fn check_volume(file: &[u8]) {
    let store = MemoryStore::new();
    store.insert("games-1.bin", file);
    let mut session = open(&store).unwrap();
    let past = session.past_games();
    past.items.iter().for_each(|game| check_table(game.table(), true));
    past.problems.iter().for_each(assert_printable);

    session.start(&NewGame::against("easy"), 0).unwrap();
    session.resign(Player::One).unwrap();
    let later = open(&store).unwrap().past_games();
    assert!(later.items.contains(session.past_games().items.last().unwrap()));
    assert!(past.items.iter().all(|game| later.items.contains(game)));
    assert!(past.problems.is_empty() || store.contents()["games-1.bin"] == file);
}

fn check_backup(file: &[u8]) {
    let store = MemoryStore::new();
    let mut session = open(&store).unwrap();
    let Ok(restored) = session.restore(file) else { return assert!(store.contents().is_empty()) };
    restored.problems.iter().for_each(assert_printable);
    session.past_games().items.iter().for_each(|game| drop(game.to_record()));
    session.analyses().items.iter().for_each(|analysis| drop(analysis.to_record()));

    let before = store.contents();
    open(&store).unwrap().restore(file).unwrap();
    assert_eq!(store.contents(), before, "a second time changes nothing");
    play_on(&mut session);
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
    } else if let Some(person) =
        session.unfinished().and_then(|it| Viewpoint::local(it).players(it).next())
    {
        assert_ne!(session.resign(person).unwrap().winner, person);
    }
    let choices = session.last_choices().cloned().unwrap_or_else(|| NewGame::against("easy"));
    if let Err(why) = session.replace(&choices, 0) {
        assert_printable(&why);
    }
}
