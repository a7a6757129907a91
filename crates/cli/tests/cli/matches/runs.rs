//! Output, exit codes and signals.

use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::{Value, json};

use super::PROGRAM;
use crate::promises::QUORIDOR;
use crate::promises::harness::json_of;

fn wait_for_games(child: &mut Child, folder: &Path) {
    while folder.join("games.jsonl").metadata().map_or(0, |file| file.len()) < 2000 {
        assert!(child.try_wait().unwrap().is_none_or(|status| status.success()));
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_match_prints_its_fields_and_nothing_else() {
    let output =
        QUORIDOR.command(".".as_ref(), "sim hard random --games 9 --json").output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let report = json_of(&output);
    let fields = ["bots", "games", "wins", "unfinished", "pentanomial"].map(|name| &report[name]);
    assert_eq!(json!(fields), json!([["hard", "random"], 10, [10, 0], 0, [0, 0, 0, 0, 5]]));
    assert!(report["plies"].is_u64() && report["elo"].is_f64() && report["elo_margin"].is_f64());
    assert_eq!(report["digest"].as_str().unwrap().len(), 16);
}

#[test]
fn shards_merge_and_a_game_replays() {
    let folder = tempfile::tempdir().unwrap();
    let run = "sim easy runner --games 40 --sprt -5,5 --size 7 --walls 3 --seed 4 --json";
    for shard in 1..=2 {
        QUORIDOR.succeed(folder.path(), &format!("{run} --shard {shard}/2 --out part{shard}"));
    }
    let merged = QUORIDOR.succeed(folder.path(), "merge part2 part1 --json --out whole");
    assert_eq!(merged, QUORIDOR.succeed(folder.path(), run));
    assert!(folder.path().join("whole/report.html").exists());

    let games = std::fs::read_to_string(folder.path().join("part2/games.jsonl")).unwrap();
    let kept: Value = serde_json::from_str(games.lines().next().unwrap()).unwrap();
    assert_eq!((&kept["forfeit"], &kept["reason"]), (&json!(0), &json!("")));
    assert_eq!(
        QUORIDOR.succeed(folder.path(), &format!("{run} --replay 3"))["moves"],
        kept["moves"]
    );
}

#[test]
fn a_tuning_ends_with_a_command_that_tests_it() {
    let line = "tune expert:hash=1 --param nodes=5,1,60 --size 5 --depth 3 --games 40 --json";
    let tuning = QUORIDOR.succeed(".".as_ref(), line);
    let command = tuning["test_command"].as_str().unwrap().strip_prefix("quoridor ").unwrap();
    let test = QUORIDOR.succeed(".".as_ref(), &format!("{command} --games 2 --json"));
    let settings = &test["settings"];
    assert_eq!(test["bots"], json!(["tuned", "start"]));
    assert_eq!(settings["with"][0]["options"]["nodes"], tuning["values"]["nodes"].to_string());
    assert_eq!(settings["with"][1]["options"]["nodes"], "5");
    assert_eq!(json!([settings["size"], settings["depth"], settings["seed"]]), json!([5, 3, 2]));
}

#[test]
fn a_killed_run_goes_on_to_the_same_end() {
    let folder = tempfile::tempdir().unwrap();
    let run = "sim medium easy --games 3000 --json";
    let mut child = QUORIDOR.command(folder.path(), &format!("{run} --out run")).spawn().unwrap();
    wait_for_games(&mut child, &folder.path().join("run"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(
        QUORIDOR.succeed(folder.path(), &format!("{run} --out run")),
        QUORIDOR.succeed(folder.path(), run)
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_what_was_played() {
    let folder = tempfile::tempdir().unwrap();
    let line = "sim hard medium --games 10000000 --json --out .";
    let mut child = QUORIDOR.command(folder.path(), line).spawn().unwrap();
    wait_for_games(&mut child, folder.path());
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let games = std::fs::read_to_string(folder.path().join("games.jsonl")).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(json_of(&output)["games"], games.lines().count());
    assert_eq!(json_of(&output)["complete"], false);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("book"), "e2\ne2 e2\n").unwrap();
    std::fs::write(folder.path().join("position"), " / / e3 e7 / 10 10 / 1\n").unwrap();
    for (line, code, words) in [
        ("sim easy eazy --out run", 2, "no bot \"eazy\""),
        ("sim easy hard:depth=2", 2, "no option \"depth\""),
        ("sim easy easy --replay 0", 2, "--replay"),
        ("sim easy", 2, "2 to 16 bots"),
        ("sim easy easy --gmaes 3", 2, "--gmaes"),
        ("sim easy easy --sprt 5", 2, "such as 0,10"),
        ("sim easy easy --sprt 0,5 --shard 1/2", 2, "--games"),
        ("sim easy easy --shard 0/2", 2, "count from 1"),
        ("sim easy easy --size 8", 2, "--size"),
        ("sim easy easy --seed 1\u{202e}2", 2, r"'1\u{202e}2' for '--seed"),
        ("sim easy easy --walls 21", 2, "0 to 20"),
        ("sim easy easy --book book", 1, "book: line 2"),
        ("sim easy easy --book nowhere", 1, "cannot read nowhere"),
        ("sim easy easy --out book/run", 1, "cannot create book/run"),
        ("sim easy easy --tc 1:30", 2, "such as 10+0.1"),
        ("sim easy easy --tc 1 --ms 5", 2, "cannot be used with"),
        ("sim easy easy --nodes 0", 2, "at least 1 node"),
        ("sim easy easy --resume", 2, "--out"),
        ("sim easy easy --must-pass", 2, "--sprt"),
        ("sim easy easy --with nodes=5", 2, "such as 1:nodes=1000"),
        ("sim easy easy --with 0:nodes=5", 2, "from 1"),
        ("sim easy easy --with 3:nodes=5", 2, "only 2 bots"),
        ("sim easy easy --with 1:node=5", 2, "no key \"node\""),
        ("sim easy easy --with 1:ms=x", 2, "\"x\" is no value"),
        ("sim easy easy --with 1:ms=1 --with 1:ms=2", 2, "already has a value for ms"),
        ("sim easy expert --with 2:option.hash=0 --out run", 2, "1 to 1024"),
        ("sim easy easy easy qtp:x --players 4", 2, "only games of two"),
        ("sim easy qtp:x --with 2:depth=3", 2, "cannot be told nodes or a depth"),
        ("sim easy qtp:x --book position", 2, "can only be told moves"),
        ("sim easy expert:reduction=300", 2, "no option \"reduction\""),
        ("tune easy --param x=1,0,2 --out run", 2, "no option \"x\""),
        ("tune expert --param hash=3,1,2", 2, "outside its range"),
        ("merge nowhere", 1, "run.json"),
    ] {
        let output = QUORIDOR.command(folder.path(), line).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{line}: {output:?}");
    }
    assert!(!folder.path().join("run").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_cannot_start_are_an_error() {
    // There is room for one stack of 1 GB, but not for two.
    let script = r#"ulimit -v 1800000; RUST_MIN_STACK=1000000000 "$0" sim easy easy --threads 2"#;
    let output = Command::new("sh").args(["-c", script, PROGRAM]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("so many threads"), "{output:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn experts_play_on_several_threads_under_a_cap_on_memory() {
    // Whole tables would not fit on eight threads, nor a heap for each of four beside them.
    for flags in ["--nodes 100 --threads 8", "--depth 2 --threads 4"] {
        let script = format!(r#"ulimit -v 200000; "$0" sim expert expert --games 16 {flags}"#);
        let output = Command::new("sh").args(["-c", &script, PROGRAM]).output().unwrap();
        assert!(output.status.success(), "{flags}: {output:?}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        QUORIDOR.command(".".as_ref(), "sim easy easy --games 2").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
