//! `regress` and `book`.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

use super::PROGRAM;

/// Runs the program in `folder`, as in a GitHub job whose summary is `summary.md` there.
fn quoridor(folder: &Path, line: &str) -> Output {
    let mut command = Command::new(PROGRAM);
    command.args(shlex::split(line).unwrap()).current_dir(folder);
    command.env("GITHUB_STEP_SUMMARY", folder.join("summary.md")).output().unwrap()
}

#[track_caller]
fn assert_exit(output: &Output, code: i32, words: &str) {
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(code) && said.contains(words), "{said}");
}

/// Gates `bot`, under a name that stays the same, against the runner.
fn regress(folder: &Path, bot: &str, flags: &str) -> Output {
    let fixed = "--with 1:name=mine --against runner --baselines gate.json --games 200";
    quoridor(folder, &format!("regress {bot} {fixed} {flags}"))
}

#[test]
fn a_bot_may_get_stronger_but_not_weaker() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert_exit(&regress(folder, "runner", ""), 1, "there is no file gate.json; --bless");
    assert_exit(&regress(folder, "runner", "--bless"), 0, "These are the baselines now.");
    assert_exit(&regress(folder, "runner", "--seed 5"), 0, "The gate passes.");
    assert_exit(&regress(folder, "planner", ""), 0, "improved");
    assert_exit(&regress(folder, "planner", "--ceiling"), 1, "STRONGER");
    assert_exit(&regress(folder, "runner", "--size 7"), 1, "size was 9 and is 7");

    let weaker = regress(folder, "random", "--detect 300 --json");
    let report: Value = serde_json::from_slice(&weaker.stdout).unwrap();
    let first = &report["matches"][0];
    let fields = json!([report["passed"], first["bot"], first["result"], first["games"]]);
    assert_eq!(fields, json!([false, "mine", "weaker", 100]));
    assert_eq!(weaker.status.code(), Some(1));

    let summary = fs::read_to_string(folder.join("summary.md")).unwrap();
    assert_eq!(summary.matches("### Strength gate").count(), 7);
    assert!(summary.contains("WEAKER") && summary.contains("size was 9 and is 7"), "{summary}");
}

#[cfg(unix)]
#[test]
fn a_forfeit_is_reported_with_its_reason_and_its_replay() {
    let folder = tempfile::tempdir().unwrap();
    let engine = "while read -r word rest; do case $word in
        ugi) echo ugiok;; isready) echo readyok;; go) echo bestmove pass;;
    esac; done";
    fs::write(folder.path().join("engine.sh"), engine).unwrap();
    assert_exit(&regress(folder.path(), "runner", "--bless"), 0, "mine vs runner");

    let output = regress(folder.path(), "'ugi:sh engine.sh'", "--threads 1");
    assert_exit(&output, 1, "mine forfeits game 1");
    assert_exit(&output, 1, "illegal");
    let errors = String::from_utf8(output.stderr).unwrap();
    let replay = errors.lines().last().unwrap().replacen("quoridor", "", 1);
    assert_exit(&quoridor(folder.path(), &replay), 1, "Forfeit");
}

#[test]
fn a_wrong_call_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (line, words) in [
        ("regress easy --baselines gate.json", "--against"),
        ("regress easy --against hard", "--baselines"),
        ("regress --against hard", "BOT"),
        ("regress --nodes 5", "BOT"),
        ("regress --games 5", "BOT"),
        ("regress easy --against nobody --baselines gate.json --bless", "no bot \"nobody\""),
        ("regress easy --against nobody --baselines gate.json", "no bot \"nobody\""),
        ("regress easy --against hard --baselines gate.json --with 3:ms=1", "only 2 bots"),
        ("book --judge nobody", "no bot \"nobody\""),
    ] {
        assert_exit(&quoridor(folder.path(), line), 2, words);
    }
}

#[test]
fn a_books_first_line_makes_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let line = "book --count 5 --size 7 --walls 4 --judge expert:nodes=600,hash=1 --threads 3";
    let book = String::from_utf8(quoridor(folder.path(), line).stdout).unwrap();
    assert_eq!(book.lines().count(), 6);
    let command = book.lines().next().unwrap().replace("# Made by: quoridor", "");
    assert_eq!(quoridor(folder.path(), &command).stdout, book.as_bytes());
}
