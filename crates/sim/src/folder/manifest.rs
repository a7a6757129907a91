//! `run.json`: which run a folder holds, and what is known of the code that played it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::code::Code;
use crate::schedule::Schedule;
use crate::{Error, Settings, Shard, json_file};

pub(super) const MANIFEST: &str = "run.json";

/// The format of the whole folder.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    /// The version of this crate that began the run.
    pub(super) version: String,
    pub(crate) settings: Settings,
    pub(crate) shard: Option<Shard>,
    pub(crate) repeatable: bool,
    /// The digests of the run's first games, as this shard's code plays them. Shards have no game
    /// in common otherwise, and a version stays the same while a bot is worked on.
    pub(crate) sample: Vec<String>,
    #[serde(flatten)]
    pub(crate) code: Code,
}

impl Manifest {
    pub(crate) fn new(settings: Settings, shard: Option<Shard>, repeatable: bool) -> Self {
        let version = env!("CARGO_PKG_VERSION").into();
        let (sample, code) = Default::default();
        Self { format: FORMAT, version, settings, shard, repeatable, sample, code }
    }

    pub(crate) fn is_in(folder: &Path) -> bool {
        folder.join(MANIFEST).exists()
    }

    /// The folder's run, with the schedule of its shard.
    pub(crate) fn read(folder: &Path) -> Result<(Self, Schedule), Error> {
        let path = folder.join(MANIFEST);
        let run: Self = json_file::read(&path, FORMAT)?;
        let schedule = Schedule::new(&run.settings, run.shard);
        Ok((run, schedule.map_err(|why| Error::data(&path, why))?))
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), Error> {
        json_file::write(&folder.join(MANIFEST), self)
    }

    /// What the folder says of this run, if anything. Another run or shard there is an error.
    pub(super) fn find_in(&self, folder: &Path) -> Result<Option<Self>, Error> {
        if !Self::is_in(folder) {
            return Ok(None);
        }
        let (stored, _) = Self::read(folder)?;
        let name = |shard: Option<Shard>| shard.map_or("none".into(), String::from);
        let differences = match stored.settings.differences(&self.settings) {
            None if stored.shard == self.shard => return Ok(Some(stored)),
            None => format!("shard {}, not {}", name(stored.shard), name(self.shard)),
            Some(differences) => differences,
        };
        Err(Error::taken(folder, format!("it holds another run ({differences})")))
    }
}
