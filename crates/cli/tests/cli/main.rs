//! The real binary, driven as people and scripts drive it.

mod arena;
mod engine;
mod help;
mod improving;
mod long_arguments;
mod matches;
mod online;
mod outside;
mod playing;
mod positions;
mod profile;
mod promises;
mod records;
mod review;
mod saving;
#[cfg(unix)]
mod terminal;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

/// A `QUORIDOR_HOME` that does not exist yet, with an awkward name.
struct Home {
    path: PathBuf,
    _root: TempDir,
}

/// What a finished run left behind.
#[derive(Debug)]
struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

/// A game that is waiting for input.
struct Running {
    child: Child,
    out: BufReader<ChildStdout>,
}

impl Home {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        Self { path: root.path().join("Zoë's games/quoridor"), _root: root }
    }

    /// Arguments are separated by spaces; `_` stands for a space inside one.
    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quoridor"));
        command.args(args.split(' ').filter(|arg| !arg.is_empty()).map(|a| a.replace('_', " ")));
        for name in ["RUST_LOG", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command.env("QUORIDOR_HOME", &self.path);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(args), input.as_ref())
    }

    /// The output of a run that must succeed without a warning.
    #[track_caller]
    fn ok(&self, args: &str, input: impl AsRef<[u8]>) -> String {
        let run = self.run(args, input);
        assert_eq!((run.code, run.err.as_str()), (Some(0), ""), "{args}");
        run.out
    }

    #[track_caller]
    fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.ok(args, "")).unwrap()
    }

    #[track_caller]
    fn refuses(&self, args: &str, code: i32, reason: &str) {
        let run = self.run(args, "");
        assert_eq!((run.code, run.out.as_str()), (Some(code), ""), "{args}: {run:?}");
        assert!(run.err.contains(reason), "{args}: {run:?}");
    }

    fn spawn(&self, args: &str) -> Running {
        let mut child = self.command(args).spawn().unwrap();
        Running { out: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let read = |path: &Path| (path.to_owned(), fs::read(path).unwrap());
        fs::read_dir(&self.path).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
    }
}

impl Run {
    fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // The program may rightly end before it has read everything.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Running {
    fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    fn wait_for(&mut self, wanted: &str) {
        assert!((&mut self.out).lines().any(|line| line.unwrap() == wanted), "no {wanted:?}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The lines that scripts rely on.
fn events(out: &str) -> Vec<&str> {
    let is_event = |line: &&str| [" plays ", " wins", " to move"].iter().any(|e| line.contains(e));
    out.lines().filter(is_event).collect()
}
