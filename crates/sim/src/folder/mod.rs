//! The folder of a run: what it is (`run.json`), its games (`games.jsonl`, and as records
//! `games.txt`) and its reports.

mod journal;
mod merge;
mod records;
mod row;

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub(crate) use journal::{Reader, Writer};
pub use merge::merge;
pub(crate) use records::Records;

use crate::{Error, Report, Settings, Shard};

const FORMAT: u32 = 1;

const MANIFEST: &str = "run.json";
const GAMES: &str = "games.jsonl";
const RECORDS: &str = "games.txt";
const LOCK: &str = ".lock";
const REPORTS: [&str; 3] = ["report.json", "report.txt", "report.html"];

/// The contents of `run.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    pub(crate) settings: Settings,
    pub(crate) shard: Option<Shard>,
    pub(crate) repeatable: bool,
}

impl Manifest {
    pub(crate) fn new(settings: Settings, shard: Option<Shard>, repeatable: bool) -> Self {
        Self { format: FORMAT, settings, shard, repeatable }
    }

    fn read(folder: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let path = folder.join(MANIFEST);
        let text = fs::read_to_string(&path).map_err(Error::io("read", &path))?;
        let damaged = |cause| Error::data(&path, cause);
        match serde_json::from_str(&text).map_err(damaged)? {
            Version { format: FORMAT } => serde_json::from_str(&text).map_err(damaged),
            Version { format } => {
                Err(Error::data(&path, format!("this version reads format {FORMAT}, not {format}")))
            }
        }
    }

    fn refuse_another_in(&self, folder: &Path) -> Result<(), Error> {
        let held = folder.join(MANIFEST).exists().then(|| Self::read(folder)).transpose()?;
        held.and_then(|held| held.differences(self)).map_or(Ok(()), |differences| {
            let reason = format!("it holds another run ({differences}); choose another folder");
            Err(Error::data(folder, reason))
        })
    }

    fn differences(&self, wanted: &Self) -> Option<String> {
        let name = |shard: Option<Shard>| shard.map_or("none".into(), String::from);
        let shards = || format!("shard {}, not {}", name(self.shard), name(wanted.shard));
        let settings = self.settings.differences(&wanted.settings);
        settings.or_else(|| (self.shard != wanted.shard).then(shards))
    }
}

/// A folder that belongs to one run, and to this process while the value lives.
pub(crate) struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Makes the folder of `run`, or takes it up again.
    pub(crate) fn open(path: &Path, run: &Manifest) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(Error::io("create", path))?;
        let folder = Self { path: path.into(), _lock: lock(path)? };
        if !path.join(MANIFEST).exists() {
            if let Some(file) =
                REPORTS.into_iter().chain([GAMES, RECORDS]).find(|it| path.join(it).exists())
            {
                let reason = format!("it has a {file} but no {MANIFEST}; choose another folder");
                return Err(Error::data(path, reason));
            }
            write_whole(&path.join(MANIFEST), &to_json(run))?;
        }
        run.refuse_another_in(path).map(|()| folder)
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
        Manifest::new(self.settings.clone(), self.shard, self.repeatable)
            .refuse_another_in(folder)?;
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

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("plain data with text keys serializes") + "\n"
}

/// Replaces a file, so that a kill leaves the old one or the new one.
pub(crate) fn write_whole(path: &Path, text: &str) -> Result<(), Error> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    fs::write(&partial, text)
        .and_then(|()| File::options().write(true).open(&partial)?.sync_all())
        .and_then(|()| fs::rename(&partial, path))
        .map_err(Error::io("write", path))
}
