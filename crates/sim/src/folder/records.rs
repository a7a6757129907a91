//! `games.txt`: the games as records. It follows from the journal, so each run writes all of it.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::named_game::NamedGame;
use crate::{Error, PlayedGame};

pub(super) const RECORDS: &str = "games.txt";

/// The file gets its name in `finish`, so that a failed run leaves the earlier one.
pub(crate) struct RecordsWriter {
    partial: PathBuf,
    file: BufWriter<File>,
}

impl RecordsWriter {
    pub(crate) fn create(folder: &Path) -> Result<Self, Error> {
        let partial = folder.join(format!("{RECORDS}.partial"));
        let file = BufWriter::new(File::create(&partial).map_err(Error::io("write", &partial))?);
        Ok(Self { partial, file })
    }

    pub(crate) fn add_round(&mut self, round: &[PlayedGame], bots: &[String]) -> Result<(), Error> {
        let written = round
            .iter()
            .try_for_each(|game| writeln!(self.file, "{}", NamedGame::of(game, bots).to_record()));
        written.map_err(Error::io("write", &self.partial))
    }

    pub(crate) fn finish(mut self) -> Result<(), Error> {
        let path = self.partial.with_file_name(RECORDS);
        let renamed = self.file.flush().and_then(|()| fs::rename(&self.partial, &path));
        renamed.map_err(Error::io("write", &path))
    }
}

impl Drop for RecordsWriter {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.partial);
    }
}
