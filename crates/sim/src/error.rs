//! Why a run could not be made.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use quoridor_bot_api::CreateError;

/// Why a run, a merge or the gate could not go on. A bot that fails in a game is no error: it
/// [forfeits](crate::Forfeit).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// What was asked for makes no sense.
    #[error("{0}")]
    Settings(String),
    /// The registry could not make a bot.
    #[error(transparent)]
    Create(#[from] CreateError),
    /// A file or folder could not be read or written.
    #[error("cannot {action} {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was tried: `read`, `write` and so on.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's answer.
        cause: io::Error,
    },
    /// A book, a folder or a file of baselines does not hold what it should.
    #[error("{}: {reason}", path.display())]
    #[non_exhaustive]
    Data {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it, and on which line.
        reason: String,
    },
    /// A folder holds games, and its bots cannot be shown to be those of now.
    /// [`with_resume`](crate::Simulation::with_resume) goes on all the same.
    #[error("{}: it has games already, and the bots may have changed ({doubt})", folder.display())]
    #[non_exhaustive]
    MayHaveChanged {
        /// The folder of the run or the tuning.
        folder: PathBuf,
        /// What has changed, or why nothing can be compared.
        doubt: String,
    },
    /// Folders are not the shards of one run, each once and finished.
    #[error("cannot merge: {0}")]
    Shards(String),
    /// A worker's games cannot be counted, for that reason.
    #[error("a worker is refused: {0}")]
    Worker(String),
}

impl Error {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.into(), cause }
    }

    pub(crate) fn no_thread(cause: &io::Error) -> Self {
        Self::Settings(format!("cannot start so many threads ({cause}); ask for fewer"))
    }

    /// The folder holds something else, as `reason` says.
    pub(crate) fn taken(folder: &Path, reason: impl Display) -> Self {
        Self::data(folder, format!("{reason}; choose another folder"))
    }

    pub(crate) fn data(path: &Path, reason: impl Display) -> Self {
        Self::Data { path: path.into(), reason: reason.to_string() }
    }
}

impl From<quoridor_bot_api::TimeControlError> for Error {
    fn from(why: quoridor_bot_api::TimeControlError) -> Self {
        Self::Settings(why.to_string())
    }
}
