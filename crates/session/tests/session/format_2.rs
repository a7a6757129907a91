//! The homes in `fixtures/saves/format-2`, which every version must open.

use std::fs;
use std::time::UNIX_EPOCH;

use quoridor_persistence::MemoryStore;
use quoridor_session::{PastGame, Rating, Session};

use crate::format_1::{describe, describe_table, folder};
use crate::open;

const FILES: [&str; 2] = ["save.bin", "games-1.bin"];

/// Each home's name, the checksums at the ends of its files, and all that it holds.
const HOMES: [(&str, [u32; 2], &[&str]); 2] = [
    (
        "killed",
        [0x92db_ad20, 0xe3c5_7694],
        &[
            "finished:  /  / b1 b3 / 2 2 / 1 / 3; b2 b1; human, human; seed 5; 2 wins, home",
            "choices: human, human; size 3, 2 walls",
            "rating: [700] ± 450 after 0",
            "puzzles: [700] ± 450 after 0",
            "past:  /  / b1 b3 / 2 2 / 1 / 3; b2 b1; human, human; seed 5; 2 wins, home; at 1798280205",
        ],
    ),
    (
        "played",
        [0x206d_2bcc, 0x09b9_5912],
        &[
            "unfinished:  /  / e1 e9 / 10 10 / 1; f1 e4h; human, bot rival:elo=400; seed 4; rated 400",
            "finished:  /  / e1 e9 / 10 10 / 1; d1 e8; human, bot rival:elo=480; seed 3; rated 480; \
             2 wins, 1 drops it",
            "easy: 0 won, 1 lost",
            "choices: human, bot rival; size 9, 10 walls; rated",
            "rating: [700, 482, 272] ± 400 after 2",
            "puzzles: [272, 1385] ± 443 after 1",
            "past:  /  / e1 e9 / 10 10 / 1; e2; human, human; seed 0; 1 wins, 2 is out of time; with a record",
            "past:  /  / e1 e9 / 10 10 / 1; e2 e8; human, human; seed 0; 2 wins, 1 resigns; with a record",
            "past:  /  / e1 e9 / 10 10 / 2; e8 e2 e7; human, bot rival:elo=700; seed 1; rated 700; \
             2 wins, 1 resigns; at 1798280205",
            "past:  /  / e1 e9 / 10 10 / 1; ; human, bot easy; seed 2; counts for easy; \
             2 wins, 1 resigns; at 1798280205",
            "past:  /  / e1 e9 / 10 10 / 1; d1 e8; human, bot rival:elo=480; seed 3; rated 480; \
             2 wins, 1 drops it; at 1798280205",
        ],
    ),
];

fn read(home: &str, file: &str) -> Vec<u8> {
    fs::read(folder().join("format-2").join(home).join(file)).unwrap()
}

fn store(home: &str) -> MemoryStore {
    let store = MemoryStore::new();
    for file in FILES {
        store.insert(file, &read(home, file));
    }
    store
}

fn describe_all(session: &mut Session) -> Vec<String> {
    let rating = |name, it: &Rating| {
        format!("{name}: {:?} ± {} after {}", it.curve(), it.deviation(), it.games())
    };
    let mut lines = describe(session);
    lines.extend([rating("rating", session.rating()), rating("puzzles", &session.puzzle_rating())]);
    let past = session.past_games();
    lines.extend(past.games.iter().map(describe_past_game).chain(past.problems));
    lines
}

fn describe_past_game(game: &PastGame) -> String {
    let seconds = game.end_time().map(|time| time.duration_since(UNIX_EPOCH).unwrap().as_secs());
    let mut parts = vec![format!("past: {}", describe_table(game.table()))];
    parts.extend(seconds.map(|seconds| format!("at {seconds}")));
    parts.extend(game.record().map(|_| "with a record".into()));
    parts.join("; ")
}

#[test]
fn every_home_is_known_and_unchanged() {
    assert_eq!(fs::read_dir(folder().join("format-2")).unwrap().count(), HOMES.len());
    for (home, checksums, _) in HOMES {
        for (file, checksum) in FILES.into_iter().zip(checksums) {
            assert!(read(home, file).ends_with(&checksum.to_le_bytes()), "{home}/{file}");
        }
    }
}

#[test]
fn every_home_opens_whole_also_after_the_first_write() {
    for (home, _, contents) in HOMES {
        let store = store(home);
        let mut session = open(&store);
        assert_eq!(session.recovery(), None, "{home}");
        assert_eq!(describe_all(&mut session), contents, "{home}");
        session.save().unwrap();
        assert_eq!(describe_all(&mut open(&store)), contents, "{home}");
    }
}

#[test]
fn tried_puzzles_and_imported_comments_are_kept() {
    let mut session = open(&store("played"));
    assert!(session.has_tried_puzzle(0x01_50e1) && !session.has_tried_puzzle(0));
    assert!(session.past_games().games[1].record().unwrap().contains("e2 {Good} (1. d1)"));
}
