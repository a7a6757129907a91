//! The homes in `fixtures/saves/format-2`, which every version must open.

use std::fs;
use std::time::UNIX_EPOCH;

use quoridor_persistence::MemoryStore;
use quoridor_rules::Player;
use quoridor_session::{NewGame, Owner, PastGame, Rating, Session};

use crate::format_1::{describe, describe_table, folder};
use crate::{decide, exports, import, new_device, open, open_dated, tally, without};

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

pub(crate) fn describe_all(session: &mut Session) -> Vec<String> {
    let rating = |name, it: &Rating| {
        format!("{name}: {:?} ± {} after {}", it.curve(), it.deviation(), it.games())
    };
    let mut lines = describe(session);
    lines.extend([rating("rating", session.rating()), rating("puzzles", &session.puzzle_rating())]);
    let past = session.past_games();
    lines.extend(past.items.iter().map(describe_past_game).chain(past.problems));
    lines
}

fn describe_past_game(game: &PastGame) -> String {
    let seconds = game.end_time().map(|time| time.duration_since(UNIX_EPOCH).unwrap().as_secs());
    let mut parts = vec![format!("past: {}", describe_table(game.table()))];
    parts.extend(seconds.map(|seconds| format!("at {seconds}")));
    let record = game.to_record();
    parts.extend(record.player(Player::One).is_none().then(|| "with a record".into()));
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
    assert!(session.past_games().items[1].to_record().movetext().contains("e2 {Good} (1. d1)"));
}

/// The home `played` as it is when its past games have been deleted.
fn played_without_games() -> MemoryStore {
    without(&store("played"), "games-1.bin")
}

#[test]
fn a_volume_that_the_old_save_counted_is_missed_also_after_the_first_write() {
    let store = played_without_games();
    for _ in 0..2 {
        let mut session = open(&store);
        assert!(session.past_games().problems[0].starts_with("the file games-1.bin is missing"));
        assert_eq!(session.rating().curve(), [700, 482, 272]);
        session.save().unwrap();
    }
}

#[test]
fn volumes_that_the_old_save_did_not_count_are_found_behind_a_gap() {
    let store = store("killed");
    store.insert("games-3.bin", &read("played", "games-1.bin"));
    let past = open(&store).past_games();
    assert_eq!((past.items.len(), past.problems.len()), (6, 1));
    assert!(past.problems[0].starts_with("the file games-2.bin is missing"), "{past:?}");
}

#[test]
fn after_the_first_write_a_flipped_byte_costs_one_game() {
    let store = store("played");
    open(&store).save().unwrap();
    let mut bytes = store.contents()["games-1.bin"].clone();
    bytes[40] ^= 1;
    store.insert("games-1.bin", &bytes);
    assert_eq!(open(&store).past_games().items.len(), 4);
}

#[test]
fn two_copies_of_one_old_profile_count_once() {
    for store in [store("played"), played_without_games()] {
        let backup = open(&store).backup();
        let mut session = open(&store);
        session.restore(&backup.bytes).unwrap();
        assert_eq!((tally(&session, "easy"), session.rating().games()), ((0, 1), 2));
        assert_eq!(session.puzzle_rating().curve(), [272, 1385]);
    }
}

#[test]
fn games_that_were_moved_by_an_old_export_count_once_when_the_backup_follows() {
    let mut old = open(&store("played"));
    let is_old_tag = |line: &&str| {
        !["[GameId", "[Opener", "[Winner", "[Bot"].iter().any(|it| line.starts_with(it))
    };
    let export =
        exports(&mut old).join("\n").lines().filter(is_old_tag).collect::<Vec<_>>().join("\n");
    let mut new = new_device();
    assert_eq!(import(&mut new, &export, Owner::Me).rated, 2);
    new.restore(&old.backup().bytes).unwrap();
    assert_eq!((new.past_games().items.len(), new.rating()), (5, old.rating()));
}

#[test]
fn statistics_without_games_add_up_and_the_rating_with_more_games_is_the_base() {
    let first = MemoryStore::new();
    first.insert("save.bin", &fs::read(folder().join("format-1/statistics.bin")).unwrap());
    let (mut first, mut second) = (open_dated(&first), open(&played_without_games()));
    decide(&mut first, &NewGame::rated(), true);
    let backups = [first.backup(), second.backup()];
    for (session, backup) in [(&mut first, &backups[1]), (&mut second, &backups[0])] {
        session.restore(&backup.bytes).unwrap();
        assert_eq!((tally(session, "easy"), tally(session, "hard")), ((2, 2), (0, 3)));
        let rating = session.rating();
        assert!(rating.curve().starts_with(&[700, 482, 272]) && rating.games() == 3, "{rating:?}");
    }
    assert_eq!(first.rating(), second.rating());
}
