//! `run.json`: which run a folder holds, and what is known of the code that played it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::MANIFEST;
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
}

impl Manifest {
    pub(crate) fn new(settings: Settings, shard: Option<Shard>, repeatable: bool) -> Self {
        let version = env!("CARGO_PKG_VERSION").into();
        Self { format: FORMAT, version, settings, shard, repeatable, sample: Vec::new() }
    }

    pub(super) fn read(folder: &Path) -> Result<Self, Error> {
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
        if !folder.join(MANIFEST).exists() {
            return Ok(None);
        }
        let held = Self::read(folder)?;
        if let Some(differences) = held.other_run(self) {
            let reason = format!("it holds another run ({differences}); choose another folder");
            return Err(Error::data(folder, reason));
        }
        Ok(Some(held))
    }

    fn other_run(&self, wanted: &Self) -> Option<String> {
        let name = |shard: Option<Shard>| shard.map_or("none".into(), String::from);
        let shards = || format!("shard {}, not {}", name(self.shard), name(wanted.shard));
        let settings = self.settings.differences(&wanted.settings);
        settings.or_else(|| (self.shard != wanted.shard).then(shards))
    }

    pub(super) fn other_version(&self, wanted: &Self) -> Option<String> {
        let versions = || format!("version {}, not {}", self.version, wanted.version);
        (self.version != wanted.version).then(versions)
    }

    pub(super) fn other_play(&self, wanted: &Self) -> Option<String> {
        changed_game(&self.sample, &wanted.sample)
    }
}

/// The first difference between two samples, in words. A slower machine takes a shorter sample, so
/// only the games in both count.
pub(crate) fn changed_game(one: &[String], other: &[String]) -> Option<String> {
    let index = one.iter().zip(other).position(|(one, other)| one != other)?;
    Some(format!("game {} goes differently", index + 1))
}
