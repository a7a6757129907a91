//! The home and the backup in `fixtures/saves/format-3`, which every version must open.

use std::fs;

use quoridor_persistence::MemoryStore;
use quoridor_session::Session;

use crate::format_1::folder;
use crate::format_2::describe_all;
use crate::{new_device, open};

/// Each file, and the sum of its bytes.
const FILES: [(&str, u32); 6] = [
    ("backup.bin", 68542),
    ("home/analyses-1.bin", 13310),
    ("home/facts-1.bin", 26645),
    ("home/games-1.bin", 26958),
    ("home/save.bin", 8476),
    ("home/volumes.bin", 1256),
];

/// All that the profile holds. A backup has neither the last finished game nor the choices.
const CONTENTS: &[&str] = &[
    "unfinished:  /  / e1 e9 / 10 10 / 1; e2; human, human; seed 5",
    "finished:  /  / e1 e9 / 10 10 / 1; ; human, bot easy; seed 2; counts for easy; 2 wins, 1 resigns",
    "easy: 0 won, 2 lost",
    "choices: human, human; size 9, 10 walls",
    "hints",
    "rating: [700, 482, 272, 134] ± 375 after 3",
    "puzzles: [272, 1385, 1235] ± 400 after 2",
    "past:  /  / e1 e9 / 10 10 / 1; e2 e8; human, human; seed 0; 2 wins, 1 resigns",
    "past:  /  / e1 e9 / 10 10 / 1; f1 e4h; human, bot rival:elo=400; seed 4; rated 400; \
     2 wins, 1 resigns; at 1798720068",
    "past:  /  / e1 e9 / 10 10 / 1; ; human, bot easy; seed 2; counts for easy; \
     2 wins, 1 resigns; at 1798720068",
    "Centre: 1. b2 *",
    "1. e2 {Good} (1. d1) 1... e8 0-1",
    "1. f1 e4h 0-1",
    "0-1",
];

fn read(file: &str) -> Vec<u8> {
    fs::read(folder().join("format-3").join(file)).unwrap()
}

fn describe(session: &mut Session) -> Vec<String> {
    let mut lines = describe_all(session);
    let analyses = session.analyses().items;
    lines.extend(
        analyses.iter().map(|it| format!("{}: {}", it.name(), it.to_record().unwrap().movetext())),
    );
    lines.extend(session.past_games().items.iter().map(|it| it.to_record().movetext()));
    lines.extend_from_slice(session.problems());
    lines
}

#[test]
fn no_file_has_changed() {
    for (file, sum) in FILES {
        assert_eq!(read(file).into_iter().map(u32::from).sum::<u32>(), sum, "{file}");
    }
}

#[test]
fn the_home_opens_whole() {
    let store = MemoryStore::new();
    for (file, _) in &FILES[1..] {
        store.insert(file.trim_start_matches("home/"), &read(file));
    }
    assert_eq!(describe(&mut open(&store)), CONTENTS);
}

#[test]
fn the_backup_restores_whole() {
    let mut session = new_device();
    assert_eq!(session.restore(&read("backup.bin")).unwrap().problems, [""; 0]);
    let is_in_backup = |line: &&str| !line.starts_with("finished") && !line.starts_with("choices");
    assert_eq!(
        describe(&mut session),
        CONTENTS.iter().copied().filter(is_in_backup).collect::<Vec<_>>()
    );
}
