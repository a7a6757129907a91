//! The folders and baselines in `fixtures/runs`, which every version must open.

use std::fs;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

use fnv::FnvHasher;
use quoridor_sim::{Check, Gate, Progress, Report, Simulation, merge};
use serde_json::{Value, json};

use crate::registry;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/runs/format-1").join(name)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

fn name(path: &Path) -> String {
    path.file_name().unwrap().to_string_lossy().into()
}

fn hash(path: &Path, hasher: &mut FnvHasher) {
    hasher.write(name(path).as_bytes());
    if path.is_dir() {
        for inner in entries(path) {
            hash(&inner, hasher);
        }
    } else {
        hasher.write(&fs::read(path).unwrap());
    }
}

/// The report has these values, at these places in its JSON.
#[track_caller]
fn assert_holds(report: &Report, values: &Value) {
    let report = serde_json::to_value(report).unwrap();
    for (place, value) in values.as_object().unwrap() {
        assert_eq!(report.pointer(&format!("/{place}")), Some(value), "{place}");
    }
}

#[test]
fn every_fixture_is_known_and_unchanged() {
    let fingerprint = |path: &PathBuf| {
        let mut hasher = FnvHasher::default();
        hash(path, &mut hasher);
        format!("{} {:016x}", name(path), hasher.finish())
    };
    assert_eq!(entries(&fixture("..")).iter().map(|it| name(it)).collect::<Vec<_>>(), ["format-1"]);
    assert_eq!(
        entries(&fixture("")).iter().map(fingerprint).collect::<Vec<_>>(),
        [
            "baselines.json 03a42bdf3520898d",
            "forfeits e3c126ebf2497279",
            "interrupted 9df8afde48923d76",
            "match a43007223b4bb606",
            "round-robin 8f492e8795a174a6",
            "shard-1 c878d1bab6804c73",
            "shard-2 ba373f3b8fd9bca0"
        ]
    );
}

#[test]
fn a_match_ends_where_its_test_decided() {
    let values = json!({
        "bots": ["blocker", "runner"], "games": 22, "plies": 593, "wins": [20, 2],
        "digest": "b6d19a3c2621f912", "pentanomial": [0, 0, 2, 0, 9], "opener_wins": 9,
        "sprt/verdict": "H1", "repeatable": true, "complete": true,
        "settings/games": 1_000_000, "settings/opening_plies": 4,
        "settings/sprt": {"elo0": 0.0, "elo1": 100.0, "model": "normalized"},
    });
    let report = merge(&[fixture("match")]).unwrap();
    assert_holds(&report, &values);
    let nanoseconds = report.timing.worst_move_ms.iter().map(|ms| (ms * 1e6).round() as u64);
    assert_eq!(nanoseconds.collect::<Vec<_>>(), [18_347, 3_696]);
}

#[test]
fn a_round_robin_needs_neither_its_bots_nor_its_book() {
    let values = json!({
        "bots": ["easy", "medium", "planner"], "games": 12, "plies": 575, "wins": [1, 4, 7],
        "digest": "01347d6f54ebb16a", "complete": true, "settings/seed": 2,
        "pairings/0/pentanomial": [2, 0, 0, 0, 0],
        "pairings/1/pentanomial": [1, 0, 1, 0, 0],
        "pairings/2/pentanomial": [2, 0, 0, 0, 0],
        "settings/book": {"name": "book.txt", "digest": "ce10b09a434987d3"},
    });
    assert_holds(&merge(&[fixture("round-robin")]).unwrap(), &values);
}

#[test]
fn the_shards_of_a_table_of_four_merge() {
    let values = json!({
        "games": 12, "plies": 2208, "wins": [2, 2, 5, 2], "unfinished": 1, "lengths/max": 400,
        "digest": "7d18d6919324b025", "complete": true,
        "settings/size": 7, "settings/players": 4, "settings/walls": 4,
    });
    assert_holds(&merge(&[fixture("shard-2"), fixture("shard-1")]).unwrap(), &values);
}

#[test]
fn a_timed_run_keeps_its_forfeits() {
    let reason = "before the game it failed: the engine ended (exit status: 0)";
    let values = json!({
        "games": 2, "wins": [2, 0], "forfeits": [0, 2], "digest": "3ff22bd70b034325",
        "first_forfeits/1": {"game": 2, "bot": 1, "reason": reason},
        "repeatable": false, "complete": true, "settings/ms": 50,
    });
    assert_holds(&merge(&[fixture("forfeits")]).unwrap(), &values);
}

/// Two runners from the start play one game whatever the draws, so every version can go on.
#[test]
fn a_run_that_was_killed_in_mid_line_opens_and_goes_on() {
    let values = json!({"games": 2, "plies": 28, "wins": [1, 1], "complete": false});
    assert_holds(&merge(&[fixture("interrupted")]).unwrap(), &values);

    let (registry, folder) = (registry(), tempfile::tempdir().unwrap());
    for file in entries(&fixture("interrupted")) {
        fs::write(folder.path().join(name(&file)), fs::read(file).unwrap()).unwrap();
    }
    let run = Simulation::new(&registry, ["runner"; 2])
        .with_settings(|it| it.opening_plies = 0)
        .with_games(10);
    let mut resumed = 0;
    let count = |progress: &Progress<'_>| resumed += u8::from(progress.is_resumed);
    let report = run.with_folder(folder.path()).run_with(count).unwrap();
    assert_holds(&report, &json!({"games": 10, "plies": 140, "wins": [5, 5], "complete": true}));
    assert_eq!(resumed, 1);
}

#[test]
fn the_yardsticks_still_meet_their_baselines() {
    let (registry, checks) = (registry(), [Check::new("blocker", "runner", 400)]);
    let report = Gate::new(&registry, checks).check(fixture("baselines.json")).unwrap();
    assert!(report.passed() && report.to_string().contains("67.3 %"), "{report}");
}
