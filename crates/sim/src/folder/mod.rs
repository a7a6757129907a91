//! The folder of a run: what it is (`run.json`), its games (`games.jsonl`, and as records
//! `games.txt`) and its reports. `docs/formats.md` describes it.

mod journal;
mod manifest;
mod merge;
mod records;
mod reports;
mod row;

use std::fs::{self, TryLockError};
use std::path::{Path, PathBuf};

use quoridor_persistence::FileLock;

pub(crate) use journal::{BUFFER_BYTES, JournalReader, JournalWriter};
pub(crate) use manifest::{Manifest, changed_game};
pub use merge::merge;
pub(crate) use records::RecordsWriter;

use crate::Error;

const MANIFEST: &str = "run.json";
const GAMES: &str = "games.jsonl";
const RECORDS: &str = "games.txt";
const LOCK: &str = ".lock";
const REPORTS: [&str; 3] = ["report.json", "report.txt", "report.html"];

/// A folder that belongs to one run, and to this process while the value lives.
pub(crate) struct Folder {
    path: PathBuf,
    _lock: FileLock,
}

impl Folder {
    /// Makes a folder for `run`, or reopens it. One that is refused is left as it was.
    pub(crate) fn open(path: &Path, run: &Manifest) -> Result<Self, Error> {
        let stray =
            || REPORTS.into_iter().chain([GAMES, RECORDS]).find(|it| path.join(it).exists());
        if run.find_in(path)?.is_none()
            && let Some(file) = stray()
        {
            let reason = format!("it has a {file} but no {MANIFEST}; choose another folder");
            return Err(Error::data(path, reason));
        }
        Self::lock(path)
    }

    /// Makes the folder if need be, and keeps other processes out of it.
    pub(crate) fn lock(path: &Path) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(Error::io("create", path))?;
        match FileLock::try_acquire(&path.join(LOCK)) {
            Ok(lock) => Ok(Self { path: path.into(), _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(Error::data(path, "another run is writing to it")),
            Err(TryLockError::Error(cause)) => Err(Error::io("write in", path)(cause)),
        }
    }

    /// Writes the manifest, or checks that the bots have not changed since the stored games were
    /// played. Repeatable runs are compared by their sample of games, and others by their version.
    pub(crate) fn claim(&self, run: &Manifest) -> Result<(), Error> {
        let is_empty = self.path.join(GAMES).metadata().is_ok_and(|games| games.len() == 0);
        let stored = match run.find_in(&self.path)? {
            Some(stored) if !is_empty => stored,
            _ => return run.write(&self.path),
        };
        let difference = if stored.repeatable && run.repeatable {
            stored.sample_difference(run)
        } else {
            stored.version_difference(run)
        };
        match difference {
            Some(evidence) => Err(changed_code_error(&self.path, &evidence)),
            None => Ok(()),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

/// The error for a folder whose games were played by another version of the bots or of this crate.
pub(crate) fn changed_code_error(folder: &Path, evidence: &str) -> Error {
    let advice = "choose another folder; `merge` still reads this one";
    Error::data(folder, format!("its games were played by other code ({evidence}); {advice}"))
}
