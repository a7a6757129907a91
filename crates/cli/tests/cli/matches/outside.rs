//! `ugi:COMMAND`, with shell scripts for engines.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use super::PROGRAM;

/// A match against an engine that notes its process number and runs `on_go` for a move.
fn sim(folder: &Path, on_go: &str, flags: &str) -> Command {
    let script = format!(
        "echo $$ >> started; while read -r word rest; do case $word in
           ugi) echo ugiok;; isready) echo readyok;; go) {on_go};;
         esac; done"
    );
    fs::write(folder.join("my engine.sh"), script).unwrap();
    let mut command = Command::new(PROGRAM);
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
    let arguments = ["sim", "easy", "ugi:./no@such -x", "--with", "2:name=ann"];
    let output = Command::new(PROGRAM).args(arguments).output().unwrap();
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
        let mut child = Command::new(PROGRAM)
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

/// A folder for commands in which `ENGINE` is a script without a seed. Each game of `RULES` is won
/// by its first move.
struct Workshop(tempfile::TempDir);

impl Workshop {
    fn new() -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        workshop.write("book", "/ / a2 c2 / 0 0 / 1 / 3");
        workshop.write("weights", "1");
        workshop.write(
            "engine.sh",
            "while read -r word rest; do case $word in
               ugi) echo option name A type spin default 1 min 0 max 9; echo ugiok;;
               isready) echo readyok;; go) echo bestmove a3;;
             esac; done",
        );
        workshop
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    /// The exit code, and all that is printed.
    fn run(&self, line: &str) -> (i32, String) {
        let line = line.replace("RULES", "--size 3 --book book --games 8 --threads 1");
        let words = line.split(' ').map(|it| it.replace("ENGINE", "ugi:sh engine.sh -w=weights"));
        let mut command = Command::new(PROGRAM);
        let output = command.args(words).current_dir(&self.0).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), printed)
    }

    #[track_caller]
    fn expect(&self, line: &str, code: i32, words: &str) {
        let (exit, printed) = self.run(line);
        assert!(exit == code && printed.contains(words), "{line}: exit {exit}, {printed}");
    }
}

#[test]
fn an_engine_without_a_seed_goes_on_only_with_resume() {
    for line in ["sim ENGINE easy RULES --out run", "tune ENGINE --param A=1,0,9 RULES --out run"] {
        let (workshop, resume) = (Workshop::new(), format!("{line} --resume"));
        workshop.expect(line, 0, "8 games");
        workshop.expect(line, 1, "do not repeat); choose another folder, or give --resume");
        let (code, printed) = workshop.run(&resume);
        assert!(code == 0 && !printed.contains("although"), "{printed}");

        workshop.write("weights", "2");
        workshop.expect(line, 1, "(the files of ugi:sh engine.sh -w=weights have changed)");
        workshop.expect(&resume, 0, "resumed although the files of");
    }
}

#[test]
fn shards_of_an_engine_that_was_edited_do_not_merge() {
    let workshop = Workshop::new();
    workshop.expect("sim ENGINE easy RULES --shard 1/2 --out one", 0, "4 games");
    workshop.expect("sim ENGINE easy RULES --shard 2/2 --out two", 0, "4 games");
    let script = fs::read_to_string(workshop.0.path().join("engine.sh")).unwrap();
    workshop.write("engine.sh", &(script + " # edited"));
    workshop.expect("sim ENGINE easy RULES --shard 2/2 --out edited", 0, "4 games");
    workshop.expect("merge one two", 0, "8 games");
    workshop.expect("merge one edited", 1, "edited is from other code than one (the files of ugi:");
}
