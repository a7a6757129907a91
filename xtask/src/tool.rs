//! Running other programs.

use std::env;
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

use crate::output::{Failure, note};

/// A command to run in the workspace's folder.
pub(crate) struct Tool {
    line: &'static str,
    command: Command,
}

impl Tool {
    /// `line` is split at its spaces.
    pub(crate) fn new(line: &'static str) -> Self {
        Self::with_program(line.split(' ').next().unwrap_or(line), line)
    }

    /// Runs `program` in place of the first word of `line`, which is split at its spaces.
    pub(crate) fn with_program(program: impl AsRef<OsStr>, line: &'static str) -> Self {
        let mut command = Command::new(program);
        command.args(line.split(' ').skip(1)).current_dir(crate::root());
        Self { line, command }
    }

    /// Runs in that folder of the workspace instead.
    pub(crate) fn in_folder(mut self, folder: &str) -> Self {
        self.command.current_dir(crate::root().join(folder));
        self
    }

    pub(crate) fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.command.args(arguments);
        self
    }

    pub(crate) fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Puts that folder first on the path.
    pub(crate) fn with_programs_from(self, folder: &Path) -> Self {
        let usual = env::var_os("PATH").unwrap_or_default();
        match env::join_paths(std::iter::once(folder.into()).chain(env::split_paths(&usual))) {
            Ok(path) => self.env("PATH", path),
            Err(_) => self,
        }
    }

    pub(crate) fn run(mut self) -> Result<(), Failure> {
        note(format_args!("$ {}", self.line));
        let reason = match self.command.status() {
            Ok(status) if status.success() => return Ok(()),
            Ok(status) => status.to_string(),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                format!("{} is not installed", self.command.get_program().display())
            }
            Err(error) => error.to_string(),
        };
        Err(Failure::new(format!("`{}` failed: {reason}", self.line)))
    }
}

/// What the command prints, or else its complaint.
pub(crate) fn capture(command: &mut Command) -> io::Result<String> {
    let output = command.output()?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(io::Error::other(text(&output.stderr)))
    }
}

/// Builds `target/debug/quoridor`, for tests in other languages to compare with.
pub(crate) fn build_program() -> Result<(), Failure> {
    // With a test, the features are those of `cargo test`, so nothing is compiled a second time.
    Tool::new("cargo build --workspace --bin quoridor --test cli --locked --target-dir target")
        .run()
}
