//! A save, a volume or a backup: the bytes as they are, and with each envelope made intact again in
//! each format, so that the decoders see what has changed in it.

#![no_main]

use quoridor_bot_api::Registry;
use quoridor_fuzz::{Hasty, assert_legal, assert_printable};
use quoridor_persistence::{LoadError, MemoryStore};
use quoridor_rules::Player;
use quoridor_session::{NewGame, Session, Table, Viewpoint};

const LEVELS: [&str; 3] = ["easy", "medium", "hard"];
const BACKUP: &[u8] = include_bytes!("../../../fixtures/saves/format-3/backup.bin");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in [bytes.to_vec(), resealed(1, bytes), resealed(2, bytes), resealed(3, bytes)] {
        check_save(&file);
        check_volume(&file);
        check_other_files(&file);
        check_backup(&file);
    }
});

/// The file with a right version, length and checksum for each payload. Bytes that do not start as an
/// envelope does are one payload.
fn resealed(format: u32, file: &[u8]) -> Vec<u8> {
    let starts: Vec<_> =
        (0..file.len()).filter(|&at| file[at..].starts_with(b"QUORIDOR")).collect();
    if starts.first() != Some(&0) {
        return sealed(format, file);
    }
    let ends = starts[1..].iter().copied().chain([file.len()]);
    let payloads = starts.iter().zip(ends).filter_map(|(start, end)| file.get(start + 16..end - 4));
    payloads.flat_map(|payload| sealed(format, payload)).collect()
}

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

fn check_save(file: &[u8]) {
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

fn check_other_files(file: &[u8]) {
    let store = MemoryStore::new();
    for name in ["facts-1.bin", "analyses-1.bin", "online.bin"] {
        store.insert(name, file);
    }
    use_profile(&mut open(&store).unwrap());
}

/// Restores it onto an empty profile, and onto one that has what the seed has.
fn check_backup(file: &[u8]) {
    for earlier in [None, Some(BACKUP)] {
        let store = MemoryStore::new();
        let mut session = open(&store).unwrap();
        if let Some(earlier) = earlier {
            session.restore(earlier).unwrap();
        }
        let before = store.contents();
        let Ok(restored) = session.restore(file) else {
            return assert_eq!(store.contents(), before);
        };
        restored.problems.iter().for_each(assert_printable);

        let before = store.contents();
        open(&store).unwrap().restore(file).unwrap();
        assert_eq!(store.contents(), before, "a second time changes nothing");
        use_profile(&mut session);
    }
}

/// Reads all that a screen shows, plays on, and moves the profile to another device.
fn use_profile(session: &mut Session) {
    session.problems().iter().for_each(assert_printable);
    for game in session.past_games().items {
        check_table(game.table(), true);
        _ = (game.to_record(), game.person(), game.viewpoint(), session.rating_change(&game));
    }
    session.analyses().items.iter().for_each(|it| _ = (it.to_record(), it.start_time()));
    session.online_games().open().for_each(|ticket| assert_legal(ticket.table.game()));
    _ = (session.rating().dates(), session.puzzle_rating().dates(), session.training().due());
    session.add_puzzle_result(1, 900, true);
    play_on(session);

    let backup = session.backup();
    let restored = open(&MemoryStore::new()).unwrap().restore(&backup.bytes).unwrap();
    assert_eq!((restored.games, restored.problems), (backup.games, Vec::new()));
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
