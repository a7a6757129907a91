//! What it takes to start an engine of any protocol.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use quoridor_bot_api::{CreateError, Stop};

use super::log::LogFolder;

/// A program with its arguments, how long to wait for it, and who gets to see what it writes.
#[derive(Clone, Debug)]
pub(super) struct Launch {
    /// What messages call the engine.
    pub(super) name: String,
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    /// Allowed beyond every time limit.
    pub(super) grace: Duration,
    /// Allowed for an answer that has no time limit of its own.
    pub(super) patience: Duration,
    pub(super) log_folder: Option<Arc<LogFolder>>,
    pub(super) shows_stderr: bool,
    /// Once it is raised, nobody waits any longer for the engine to get ready.
    pub(super) stop: Stop,
}

impl Launch {
    pub(super) fn new(program: OsString, arguments: Vec<OsString>) -> Self {
        let words = std::iter::once(&program).chain(&arguments).map(|word| word.to_string_lossy());
        Self {
            name: words.collect::<Vec<_>>().join(" "),
            program,
            arguments,
            grace: Duration::from_millis(500),
            patience: Duration::from_secs(20),
            log_folder: None,
            shows_stderr: false,
            stop: Stop::new(),
        }
    }

    /// The words of the command that may be the paths of files, with the `PATH` of `--flag=PATH`.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let mut paths = vec![PathBuf::from(&self.program)];
        if !paths[0].is_file() {
            // Windows finds a program without its suffix.
            paths[0].as_mut_os_string().push(EXE_SUFFIX);
        }
        for argument in &self.arguments {
            paths.push(argument.into());
            let assignment = argument.to_str().and_then(|text| text.split_once('='));
            paths.extend(assignment.map(|(_, value)| value.into()));
        }
        paths
    }

    /// Splits the command of the bot `PROTOCOL:COMMAND` into a program and its arguments.
    pub(super) fn parse(protocol: &str, line: &str) -> Result<Self, CreateError> {
        let wrong = |why: &str| CreateError::Failed(format!("the engine's command {why}"));
        // On Windows a backslash is part of a path.
        let escaped = if cfg!(windows) { line.replace('\\', r"\\") } else { line.to_owned() };
        let words =
            shlex::split(&escaped).ok_or_else(|| wrong("has a quote that is not closed"))?;
        let mut words = words.into_iter().map(OsString::from);
        let program = words.next().ok_or_else(|| wrong("is empty"))?;
        Ok(Self { name: format!("{protocol}:{line}"), ..Self::new(program, words.collect()) })
    }
}
