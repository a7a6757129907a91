//! Results, errors and exit codes.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use quoridor_sim::Error;
use quoridor_text::{excerpt, printable};

/// The exit code that shells give to a program ended by Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;

/// The most characters of a path that a message repeats.
const MAX_PATH_CHARS: usize = 1000;

/// Why a command does not exit 0.
#[derive(Debug)]
pub struct Failure {
    pub(crate) code: u8,
    pub(crate) message: String,
}

impl Failure {
    /// Bad data or a failed check: exit 1.
    pub fn new(message: impl Display) -> Self {
        Self { code: 1, message: format!("error: {message}") }
    }

    /// Arguments that are wrong or do not fit together: exit 2.
    pub fn wrong_call(message: impl Display) -> Self {
        Self { code: 2, ..Self::new(message) }
    }

    pub(crate) fn interrupted(advice: &str) -> Self {
        Self { code: INTERRUPTED, message: format!("Interrupted. {advice}") }
    }

    /// Prints the reason, and returns the exit code.
    pub fn exit(self) -> ExitCode {
        note(self.message);
        self.code.into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match &error {
            Error::Settings(_) | Error::Create(_) => Self::wrong_call(error),
            Error::MayHaveChanged { .. } => {
                Self::new(format!("{error}; choose another folder, or give --resume to go on"))
            }
            Error::Io { path, .. } => {
                let whole_path = path.display().to_string();
                Self::new(error.to_string().replacen(&whole_path, &shown_path(path), 1))
            }
            _ => Self::new(error),
        }
    }
}

/// clap would print the argument that it refuses as it is, whatever that does to a terminal.
impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self { code: 2, message: error.to_string().trim_end().to_owned() }
    }
}

/// A path as a message shows it: on one line, and cut if it is very long.
pub(crate) fn shown_path(path: &Path) -> String {
    excerpt(&path.display().to_string(), MAX_PATH_CHARS)
}

/// Writes a result to standard output. A closed pipe is no failure.
///
/// # Errors
/// If the output cannot be written.
pub fn print(text: impl Display) -> Result<(), Failure> {
    match write!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a result as a line of JSON, or else as text.
pub(crate) fn print_as(
    json: bool,
    value: &(impl Display + serde::Serialize),
) -> Result<(), Failure> {
    if json { print_json(value) } else { print(value) }
}

pub(crate) fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    print(serde_json::to_string(value).map_err(Failure::new)? + "\n")
}

/// Writes a line to standard error, if anyone listens. Outside text in it cannot steer a terminal.
pub fn note(text: impl Display) {
    let lines: Vec<_> = text.to_string().split('\n').map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}
