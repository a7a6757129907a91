//! `games.txt`: the games as records. It follows from the journal, so each run writes all of it.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use quoridor_records::Record;

use super::RECORDS;
use crate::{Error, PlayedGame};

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
        let written =
            round.iter().try_for_each(|game| writeln!(self.file, "{}", record(game, bots)));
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

fn record(played: &PlayedGame, bots: &[String]) -> Record {
    let mut record = Record::new(played.game().clone())
        .with_winner(played.winner())
        .with_tag("Number", &played.number().to_string())
        .with_opening_plies(played.opening_plies());
    for (player, &bot) in played.game().start().players().zip(played.seats()) {
        record = record.with_player(player, &bots[bot]);
    }
    if played.is_adjudicated() {
        record = record.with_tag("Termination", "adjudication");
    }
    match played.forfeit() {
        Some(forfeit) => {
            record.with_tag("Forfeit", &format!("{}: {}", bots[forfeit.bot], forfeit.reason))
        }
        None => record,
    }
}
