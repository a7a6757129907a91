//! How a command fails, and with which exit code.

use std::fmt::Display;
use std::io;

use quoridor_session::SessionError;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The data was bad, or something could not be done: exit 1.
    Data(String),
    /// The command failed, and has printed the reason itself: exit 1.
    Reported,
    /// The call was wrong: exit 2.
    Usage(String),
    /// Whoever read the output has gone, which is no fault: exit 0.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn data(reason: impl Display) -> Self {
        Self::Data(reason.to_string())
    }

    pub(crate) fn usage(reason: impl Display) -> Self {
        Self::Usage(reason.to_string())
    }
}

/// For writes to standard output. Any other I/O error needs its own words.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::data(format_args!("cannot write the output: {error}")),
        }
    }
}

impl From<SessionError> for Failure {
    fn from(error: SessionError) -> Self {
        Self::data(error)
    }
}
