//! The saves in `fixtures/saves`, which every version must open.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use quoridor_persistence::MemoryStore;
use quoridor_rules::Player;
use quoridor_session::{Ending, NewGame, Seat, Session, Table};

use crate::{open, tally};

/// Each save's name, the checksum at its end, and all that it holds.
const SAVES: [(&str, u32, &[&str]); 6] = [
    (
        "decided.bin",
        0xf04f_48a9,
        &["finished:  /  / a7 i5 / 3 0 / 2; ; bot easy, human; seed 5; 1 wins, decided", "hints"],
    ),
    (
        "finished.bin",
        0x3057_0499,
        &[
            "finished:  /  / b1 b3 / 2 2 / 2 / 3; a3 a1h a2 c1 b2 b1 c2 a1 c1; human, human; \
             seed 3; 2 wins, home",
            "choices: human, human; size 3, 2 walls",
        ],
    ),
    (
        "four-players.bin",
        0x935e_af75,
        &[
            "unfinished:  /  / d1 a4 d7 g4 / 3 3 3 3 / 3 / 7; d6 f4 b2v b4; \
             human, bot hard, human, bot expert:nodes=200,hash=1; seed 18446744073709551615",
            "choices: human, bot hard, human, bot expert:nodes=200,hash=1; size 7, 3 walls",
        ],
    ),
    (
        "mid-game.bin",
        0x0298_65e7,
        &[
            "unfinished:  /  / e1 e9 / 10 10 / 1; e2 e8 e3 e8h d3h e7; human, bot medium; \
             seed 42; counts for medium",
            "finished:  /  / e1 e9 / 10 10 / 1; ; human, bot hard; \
             seed 41; counts for hard; 2 wins, 1 resigns",
            "hard: 0 won, 1 lost",
            "choices: human, bot medium; size 9, 10 walls",
            "hints",
        ],
    ),
    (
        "resigned.bin",
        0x8b26_346e,
        &["finished:  / a1 / a1 a2 a3 i5 / 0 0 0 0 / 1; pass; human, human, human, human; \
           seed 4; 3 wins, 2 resigns"],
    ),
    (
        "statistics.bin",
        0x366d_9dd0,
        &[
            "finished:  /  / e1 e9 / 10 10 / 1; e2 e8 e3 e7 e4 e6 e5 e4 e6 e3 e7 h1h e8 e2 e9; \
             human, bot easy; seed 1; counts for easy; 1 wins, home",
            "easy: 2 won, 1 lost",
            "medium: 0 won, 1 lost",
            "hard: 0 won, 3 lost",
            "choices: human, bot easy; size 9, 10 walls",
        ],
    ),
];

pub(crate) fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/saves")
}

fn read(name: &str) -> Vec<u8> {
    fs::read(folder().join("format-1").join(name)).unwrap()
}

fn store(name: &str) -> MemoryStore {
    let store = MemoryStore::new();
    store.insert("save.bin", &read(name));
    store
}

pub(crate) fn describe(session: &Session) -> Vec<String> {
    let tables = [("unfinished", session.unfinished()), ("finished", session.last_finished())];
    let tables = tables.map(|(name, table)| Some(format!("{name}: {}", describe_table(table?))));
    let tallies = session.levels().map(|level| match tally(session, level) {
        (0, 0) => None,
        (wins, losses) => Some(format!("{level}: {wins} won, {losses} lost")),
    });
    let choices = session.last_choices().map(|choices| {
        let (seats, setup) = (describe_seats(choices.seats()), choices.setup().unwrap());
        let rated = if choices.is_rated() { "; rated" } else { "" };
        format!("choices: {seats}; size {}, {} walls{rated}", setup.size().get(), setup.walls())
    });
    let settings = [choices, session.hints().then(|| "hints".into())];
    tables.into_iter().chain(tallies).chain(settings).flatten().collect()
}

pub(crate) fn describe_table(table: &Table) -> String {
    let moves: Vec<_> = table.game().moves().iter().map(ToString::to_string).collect();
    let mut parts = vec![
        table.game().start().to_string(),
        moves.join(" "),
        describe_seats(table.seats()),
        format!("seed {}", table.seed()),
    ];
    parts.extend(table.counts_for().map(|level| format!("counts for {level}")));
    parts.extend(table.rival_elo().map(|elo| format!("rated {elo}")));
    parts.extend(table.outcome().map(|outcome| {
        let how = match outcome.ending {
            Ending::Goal => "home".into(),
            Ending::Decided => "decided".into(),
            Ending::Resignation(player) => format!("{} resigns", player.number()),
            Ending::Timeout(player) => format!("{} is out of time", player.number()),
            Ending::Abandonment(player) => format!("{} drops it", player.number()),
            other => format!("{other:?}"),
        };
        format!("{} wins, {how}", outcome.winner.number())
    }));
    parts.join("; ")
}

fn describe_seats(seats: &[Seat]) -> String {
    let name = |seat: &Seat| seat.bot().map_or("human".into(), |bot| format!("bot {bot}"));
    seats.iter().map(name).collect::<Vec<_>>().join(", ")
}

#[test]
fn every_save_is_known_and_unchanged() {
    let list = |folder: PathBuf| {
        let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
        names.map(|name| name.into_string().unwrap()).collect::<BTreeSet<_>>()
    };
    assert_eq!(Vec::from_iter(list(folder())), ["format-1", "format-2", "format-3"]);
    assert_eq!(Vec::from_iter(list(folder().join("format-1"))), SAVES.map(|(name, ..)| name));
    for (name, checksum, _) in SAVES {
        assert!(read(name).ends_with(&checksum.to_le_bytes()), "{name} was rewritten");
    }
}

#[test]
fn every_save_opens_whole() {
    for (name, _, contents) in SAVES {
        let session = open(&store(name));
        assert_eq!(session.recovery(), None, "{name}");
        assert_eq!(describe(&session), contents, "{name}");
        assert_eq!(session.resumable().ok(), session.unfinished(), "{name}");
    }
}

#[test]
fn turns_at_opening_go_on() {
    for (name, next) in [("finished.bin", Player::One), ("four-players.bin", Player::Four)] {
        for seed in 0..8 {
            let mut session = open(&store(name));
            let players = session.latest().unwrap().position().player_count();
            session.replace(&NewGame::between_people(players), seed).unwrap();
            assert_eq!(session.unfinished().unwrap().turn(), Some(next), "{name}");
        }
    }
}

#[test]
fn the_last_game_becomes_the_first_past_game_and_the_rest_outlasts_the_first_write() {
    for (name, _, contents) in SAVES {
        let store = store(name);
        let mut session = open(&store);
        let past = |session: &mut Session| {
            let games = session.past_games().items;
            games.iter().map(|game| (game.table().clone(), game.end_time())).collect::<Vec<_>>()
        };
        let expected = Vec::from_iter(session.last_finished().map(|last| (last.clone(), None)));
        assert_eq!(past(&mut session), expected, "{name}");
        assert_eq!(store.contents().len(), 1, "{name}: opening wrote something");

        session.save().unwrap();
        let mut reopened = open(&store);
        assert_eq!(
            (describe(&reopened), past(&mut reopened)),
            (describe(&session), expected),
            "{name}"
        );
        assert_eq!(describe(&reopened), contents, "{name}");
    }
}
