//! `run.json`: which run a folder holds, and what is known of the code that played it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::MANIFEST;
use crate::code::Code;
use crate::recheck::Finding;
use crate::schedule::Schedule;
use crate::{Error, Settings, Shard, json_file};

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

    pub(crate) fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(MANIFEST);
        let run: Self = json_file::read(&path, FORMAT)?;
        Schedule::new(&run.settings, run.shard).map_err(|why| Error::data(&path, why))?;
        Ok(run)
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), Error> {
        json_file::write_whole(&folder.join(MANIFEST), &json_file::to_json(self))
    }

    /// What the folder says of this run, if anything. Another run or shard there is an error.
    pub(super) fn find_in(&self, folder: &Path) -> Result<Option<Self>, Error> {
        if !Self::is_in(folder) {
            return Ok(None);
        }
        let stored = Self::read(folder)?;
        if let Some(differences) = stored.run_difference(self) {
            let reason = format!("it holds another run ({differences}); choose another folder");
            return Err(Error::data(folder, reason));
        }
        Ok(Some(stored))
    }

    /// How the settings or the shard differ from those of `wanted`, in words.
    fn run_difference(&self, wanted: &Self) -> Option<String> {
        if let Some(differences) = self.settings.differences(&wanted.settings) {
            return Some(differences);
        }
        if self.shard == wanted.shard {
            return None;
        }
        let name = |shard: Option<Shard>| shard.map_or("none".into(), String::from);
        Some(format!("shard {}, not {}", name(self.shard), name(wanted.shard)))
    }

    pub(super) fn version_difference(&self, wanted: &Self) -> Option<String> {
        if self.version == wanted.version {
            return None;
        }
        Some(format!("version {}, not {}", self.version, wanted.version))
    }

    pub(super) fn sample_difference(&self, wanted: &Self) -> Option<String> {
        match Finding::of_samples(&self.sample, &wanted.sample) {
            Finding::Changed(evidence) => Some(evidence),
            Finding::NoChange | Finding::Doubt(_) => None,
        }
    }
}
