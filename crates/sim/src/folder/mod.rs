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

pub(crate) use journal::{BUFFER_BYTES, JournalReader, JournalWriter, parse_game};
pub(crate) use manifest::Manifest;
pub use merge::merge;
pub(crate) use records::RecordsWriter;

use crate::Error;
use crate::recheck::Finding;
use crate::referee::Referee;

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

    /// Begins `run` here, or takes over the games that there are. That needs bots that are shown to
    /// be the same, or else `resume`. The result is the manifest that the folder then has.
    pub(crate) fn claim(
        &self,
        run: Manifest,
        referee: &mut Referee<'_>,
        resume: bool,
    ) -> Result<Manifest, Error> {
        let mut stored = match run.find_in(&self.path)? {
            Some(stored) if self.has_round(&run)? => stored,
            _ => return run.write(&self.path).map(|()| run),
        };
        let finding = if !(stored.repeatable && run.repeatable) {
            Finding::without_games(&stored.code, referee)
        } else if let Some(evidence) = stored.sample_difference(&run) {
            Finding::Changed(evidence)
        } else {
            Finding::of_journal(JournalReader::open(&self.path, &run, BUFFER_BYTES)?, referee)?
        };
        let doubt = match finding {
            Finding::NoChange => None,
            Finding::Doubt(doubt) => Some(doubt),
            Finding::Changed(evidence) => {
                let advice = "choose another folder; `merge` still reads this one";
                let reason = format!("its games were played by other code ({evidence}); {advice}");
                return Err(Error::data(&self.path, reason));
            }
        };
        let before = stored.code.clone();
        stored.code.hand_over(&run.code, &run.settings.names(), doubt, resume, &self.path)?;
        if stored.code != before {
            stored.write(&self.path)?;
        }
        Ok(stored)
    }

    fn has_round(&self, run: &Manifest) -> Result<bool, Error> {
        if !self.path.join(GAMES).exists() {
            return Ok(false);
        }
        Ok(JournalReader::open(&self.path, run, BUFFER_BYTES)?.next_round()?.is_some())
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}
