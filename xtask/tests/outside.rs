//! `ugi:COMMAND` in the real binary, with shell scripts for engines.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

/// A match against an engine that notes its process number and runs `on_go` for a move.
fn sim(folder: &Path, on_go: &str, flags: &str) -> Command {
    let script = format!(
        "echo $$ >> started; while read -r word rest; do case $word in
           ugi) echo ugiok;; isready) echo readyok;; go) {on_go};;
         esac; done"
    );
    fs::write(folder.join("my engine.sh"), script).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(["sim", "easy", "ugi:sh 'my engine.sh'", "--threads", "1", "--games", "4"]);
    command
        .args(flags.split(' '))
        .current_dir(folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn eventually(is_so: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        is_so()
    })
}

fn is_gone(process: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", process]).output().unwrap();
    matches!(state.stdout.trim_ascii(), [] | [b'Z', ..])
}

#[test]
fn an_engine_that_oversteps_forfeits_and_starts_again() {
    let folder = tempfile::tempdir().unwrap();
    let output = sim(folder.path(), "sleep 60", "--ms 5 --grace-ms 20 --json").output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let fields = ["wins", "forfeits", "repeatable"].map(|name| &report[name]);
    assert_eq!(json!(fields), json!([[4, 0], [0, 4], false]));
    assert!(report["first_forfeits"][0].to_string().contains("no move within 25 ms"));
    assert!(String::from_utf8(output.stderr).unwrap().contains("--grace-ms 20"));

    let started = fs::read_to_string(folder.path().join("started")).unwrap();
    assert!(started.lines().count() >= 4 && started.lines().all(is_gone));
}

#[test]
fn a_killed_run_leaves_no_process() {
    let folder = tempfile::tempdir().unwrap();
    let on_go = "sleep 600 & echo $! > id; mv id helper; wait";
    let mut child = sim(folder.path(), on_go, "--json").spawn().unwrap();
    let helper = folder.path().join("helper");
    assert!(eventually(|| helper.exists()));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(eventually(|| is_gone(fs::read_to_string(&helper).unwrap().trim())));
}

#[test]
fn an_engine_that_cannot_start_fails_the_run() {
    let xtask = env!("CARGO_BIN_EXE_xtask");
    let arguments = ["sim", "easy", "ugi:./no@such -x", "--with", "2:name=ann"];
    let output = Command::new(xtask).args(arguments).output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("ann: cannot start the engine ugi:./no@such -x: "), "{message}");
}

#[test]
fn a_misspelt_move_is_quoted_under_any_time_limit() {
    for limit in ["--ms 500", "--tc 1"] {
        let folder = tempfile::tempdir().unwrap();
        let flags = format!("{limit} --replay 1 --json");
        let output = sim(folder.path(), "echo bestmove: e2", &flags).output().unwrap();
        let game: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(game["reason"].to_string().contains("`bestmove: e2` was not understood"), "{game}");
    }
}

#[test]
fn an_engine_that_cannot_start_again_forfeits_and_the_report_stays() {
    let folder = tempfile::tempdir().unwrap();
    let output = sim(folder.path(), "rm 'my engine.sh'; exit", "--json").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["forfeits"], json!([0, 4]));
    assert!(report["first_forfeits"][1].to_string().contains("could not be restarted"));
}

#[test]
fn ctrl_c_ends_the_wait_for_an_engine_to_start() {
    for protocol in ["ugi", "qtp"] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = Command::new(env!("CARGO_BIN_EXE_xtask"))
            .args(["sim", "easy", &format!("{protocol}:sh -c 'touch started; sleep 600'")])
            .current_dir(folder.path())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        assert!(eventually(|| folder.path().join("started").exists()));
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130), "{protocol}");
    }
}

#[test]
fn a_wrong_option_names_the_engine() {
    let folder = tempfile::tempdir().unwrap();
    let output = sim(folder.path(), ":", "--with 2:option.Width=3").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("the bot ugi:sh 'my engine.sh' has no option"), "{message}");
}
