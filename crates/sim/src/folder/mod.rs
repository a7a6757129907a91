//! The folder of a run: what it is (`run.json`), its games (`games.jsonl`, and as records
//! `games.txt`) and its reports. `docs/formats.md` describes it.

mod journal;
mod manifest;
mod merge;
mod records;
mod row;

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub(crate) use journal::{Reader, Writer};
pub(crate) use manifest::Manifest;
pub use merge::merge;
pub(crate) use records::Records;

use crate::json_file::{to_json, write_whole};
use crate::{Error, Report};

const MANIFEST: &str = "run.json";
const GAMES: &str = "games.jsonl";
const RECORDS: &str = "games.txt";
const LOCK: &str = ".lock";
const REPORTS: [&str; 3] = ["report.json", "report.txt", "report.html"];

/// A folder that belongs to one run, and to this process while the value lives.
pub(crate) struct Folder {
    path: PathBuf,
    _lock: File,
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
        fs::create_dir_all(path).map_err(Error::io("create", path))?;
        Ok(Self { path: path.into(), _lock: lock(path)? })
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

impl Report {
    /// Writes `report.json`, `report.txt` and `report.html` into `folder`, which is made if need
    /// be. A run with a folder of its own does this by itself.
    ///
    /// # Errors
    /// If the folder cannot be written, or is that of another run or shard.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let folder = folder.as_ref();
        Manifest::new(self.settings.clone(), self.shard, self.repeatable).find_in(folder)?;
        fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
        let mut files = REPORTS.into_iter().zip([to_json(self), self.to_string(), self.to_html()]);
        files.try_for_each(|(name, text)| write_whole(&folder.join(name), &text))
    }
}

fn lock(folder: &Path) -> Result<File, Error> {
    let file = File::options().write(true).create(true).truncate(false).open(folder.join(LOCK));
    let file = file.map_err(Error::io("write in", folder))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::data(folder, "another run is writing to it")),
        // Some network file systems have no locks; a run there is unguarded, not impossible.
        Err(TryLockError::Error(cause)) if cause.kind() != ErrorKind::Unsupported => {
            Err(Error::io("lock", folder)(cause))
        }
        _ => Ok(file),
    }
}

/// Why a run cannot go on in a folder that other code has played in.
pub(crate) fn other_code(folder: &Path, sign: &str) -> Error {
    let advice = "choose another folder; `merge` still reads this one";
    Error::data(folder, format!("its games were played by other code ({sign}); {advice}"))
}
