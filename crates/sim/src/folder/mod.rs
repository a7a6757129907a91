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

pub(crate) use journal::{BUFFER_BYTES, Reader, Writer};
pub(crate) use manifest::{Manifest, changed_game};
pub use merge::merge;
pub(crate) use records::Records;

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
    /// Makes a folder for `run`, or takes it up again. One that is refused is left as it was.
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

    /// Records the run, or checks that the games so far come from code like this. Where games
    /// repeat they show that; otherwise only the version can.
    pub(crate) fn claim(&self, run: &Manifest) -> Result<(), Error> {
        let is_empty = self.path.join(GAMES).metadata().is_ok_and(|games| games.len() == 0);
        let Some(held) = run.find_in(&self.path)?.filter(|_| !is_empty) else {
            return run.write(&self.path);
        };
        let repeats = held.repeatable && run.repeatable;
        let sign = if repeats { held.other_play(run) } else { held.other_version(run) };
        sign.map_or(Ok(()), |sign| Err(other_code(&self.path, &sign)))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

/// Why a run cannot go on in a folder that other code has played in.
pub(crate) fn other_code(folder: &Path, sign: &str) -> Error {
    let advice = "choose another folder; `merge` still reads this one";
    Error::data(folder, format!("its games were played by other code ({sign}); {advice}"))
}
