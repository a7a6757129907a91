//! What it takes to start an engine of any protocol.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use quoridor_bot_api::{CreateError, Stop};

use super::log::LogPlace;

/// A program with its arguments, and how to run it.
#[derive(Clone, Debug)]
pub(super) struct Launch {
    /// What messages call the engine.
    pub(super) name: String,
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    /// Allowed for an answer that has no time limit of its own.
    pub(super) patience: Duration,
    pub(super) surroundings: Surroundings,
}

/// What the engines of a run have in common.
#[derive(Clone, Debug, Default)]
pub(super) struct Surroundings {
    pub(super) grace: Option<Duration>,
    /// Where they run, if not where we do.
    pub(super) folder: Option<PathBuf>,
    /// The most megabytes of data that each of their processes may have.
    pub(super) memory_mb: Option<u32>,
    pub(super) log: Option<LogPlace>,
    pub(super) shows_stderr: bool,
    /// Once it is raised, nobody waits any longer for an engine to get ready.
    pub(super) stop: Stop,
}

impl Launch {
    pub(super) fn new(program: OsString, arguments: Vec<OsString>) -> Self {
        let words = std::iter::once(&program).chain(&arguments).map(|word| word.to_string_lossy());
        let name = words.collect::<Vec<_>>().join(" ");
        let (patience, surroundings) = (Duration::from_secs(20), Surroundings::default());
        Self { name, program, arguments, patience, surroundings }
    }

    /// The time allowed beyond every time limit.
    pub(super) fn grace(&self) -> Duration {
        self.surroundings.grace.unwrap_or(Duration::from_millis(500))
    }

    /// The words of the command that may be the paths of files, with the `PATH` of `--flag=PATH`.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let mut paths = vec![PathBuf::from(&self.program)];
        let folder = self.surroundings.folder.clone().unwrap_or_default();
        if !folder.join(&paths[0]).is_file() {
            // Windows finds a program without its suffix.
            paths[0].as_mut_os_string().push(EXE_SUFFIX);
        }
        for argument in &self.arguments {
            paths.push(argument.into());
            let assignment = argument.to_str().and_then(|text| text.split_once('='));
            paths.extend(assignment.map(|(_, value)| value.into()));
        }
        paths.into_iter().map(|path| folder.join(path)).collect()
    }

    /// The command that starts it.
    pub(super) fn command(&self) -> Command {
        let program = PathBuf::from(&self.program);
        // Systems differ in whether they look for a relative path from the new folder.
        let folder = self.surroundings.folder.as_ref().filter(|_| program.components().count() > 1);
        let program = folder.map_or_else(|| program.clone(), |folder| folder.join(&program));
        let mut command = match self.surroundings.memory_mb {
            // The limit on data leaves runtimes free to reserve addresses that they never use.
            Some(megabytes) => {
                let mut shell = Command::new("/bin/sh");
                let script = format!("ulimit -d {} && exec \"$@\"", 1024 * u64::from(megabytes));
                shell.args(["-c", &script, "sh"]).arg(program);
                shell
            }
            None => Command::new(program),
        };
        command.args(&self.arguments);
        if let Some(folder) = &self.surroundings.folder {
            command.current_dir(folder);
        }
        command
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
