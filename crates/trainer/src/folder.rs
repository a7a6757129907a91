//! The files of a training run. Each is written whole or not at all, so a run can be killed at any
//! moment and loses at most the step that it was in.

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, bail, ensure};
use quoridor_engine::training::Network;
use quoridor_persistence::FileLock;

use crate::record::Record;

pub(crate) struct Folder {
    path: PathBuf,
    _lock: FileLock,
}

impl Folder {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let cannot_write = || format!("cannot write to {}", path.display());
        fs::create_dir_all(path).with_context(cannot_write)?;
        match FileLock::try_acquire(&path.join("lock")) {
            Ok(lock) => Ok(Self { path: path.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => bail!("another run is using {}", path.display()),
            Err(TryLockError::Error(error)) => Err(error).with_context(cannot_write),
        }
    }

    /// One part of a generation's games, as JSON Lines.
    pub(crate) fn games(&self, generation: u32, part: u64) -> PathBuf {
        self.path.join(format!("{generation:03}-games-{part:03}.jsonl"))
    }

    /// The network trained in a generation.
    pub(crate) fn weights(&self, generation: u32) -> PathBuf {
        self.path.join(format!("{generation:03}-weights.bin"))
    }

    /// How a generation's match ended. It is the generation's last file.
    pub(crate) fn result(&self, generation: u32) -> PathBuf {
        self.path.join(format!("{generation:03}-result.txt"))
    }

    /// The best weights so far.
    pub(crate) fn champion(&self) -> PathBuf {
        self.path.join("weights.bin")
    }

    /// The newest games up to that generation: at least `wanted`, if there are so many.
    pub(crate) fn newest_games(&self, generation: u32, wanted: usize) -> Result<Vec<Record>> {
        let mut games = Vec::new();
        for generation in (1..=generation).rev() {
            let parts = (0..).map(|part| self.games(generation, part));
            for path in parts.take_while(|path| path.exists()) {
                read_games(&path, &mut games)
                    .with_context(|| format!("cannot read {}", path.display()))?;
            }
            if games.len() >= wanted {
                break;
            }
        }
        Ok(games)
    }
}

fn read_games(path: &Path, games: &mut Vec<Record>) -> Result<()> {
    for line in BufReader::new(File::open(path)?).lines() {
        let game: Record = serde_json::from_str(&line?)?;
        ensure!(game.is_sound(), "it holds a damaged game");
        games.push(game);
    }
    Ok(())
}

pub(crate) fn write_games(path: &Path, games: &[Record]) -> Result<()> {
    let lines: Result<String> =
        games.iter().map(|game| Ok(serde_json::to_string(game)? + "\n")).collect();
    write(path, lines?.as_bytes())
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_extension("draft");
    fs::write(&draft, bytes)
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// A file's bytes, or `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// The network in a weights file, or `None` if there is no such file.
pub(crate) fn read_network(path: &Path) -> Result<Option<Arc<Network>>> {
    let Some(bytes) = read(path)? else { return Ok(None) };
    network(&bytes).map(Some).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn network(bytes: &[u8]) -> Result<Arc<Network>> {
    Network::from_bytes(bytes).map(Arc::new).map_err(anyhow::Error::msg)
}
