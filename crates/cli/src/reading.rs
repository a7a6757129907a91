//! The arguments that say how to read a file of games.

use std::io::Read;
use std::path::Path;

use quoridor_records::{Notation, ReadOptions, Reader, Record};
use quoridor_rules::{Player, PlayerCount};
use quoridor_session::Analysis;

use crate::failure::Result;
use crate::position::{BoardArgs, parse_player};
use crate::source;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading, where no tag says otherwise")]
pub(crate) struct ReadArgs {
    /// How walls are named [default: as makes the game legal]
    #[arg(long, value_name = "modern|northwest")]
    notation: Option<Notation>,
    /// The player who opened, numbered from 1, where the moves do not show it
    #[arg(long, value_name = "PLAYER", value_parser = parse_player)]
    first: Option<Player>,
    #[command(flatten)]
    board: BoardArgs,
}

impl ReadArgs {
    /// The games of that file, and what to call it.
    pub(crate) fn open(&self, file: &Path) -> Result<(Reader<Box<dyn Read>>, String)> {
        let setup = self.board.setup(PlayerCount::Two, self.first)?;
        let mut options = ReadOptions::new().with_setup(setup);
        if let Some(notation) = self.notation {
            options = options.with_notation(notation);
        }
        let (input, name) = source::open(file)?;
        Ok((Reader::new(input, options), name))
    }
}

/// The file's name, if its one record is an analysis that may be saved back there. The record of a
/// game that was played is never written over, nor is a file in another form than we write.
pub(crate) fn file_to_save_back_to<'a>(file: &'a Path, record: &Record) -> Option<&'a str> {
    let is_bare = record.winner().is_none() && record.tags().next().is_none();
    let is_text = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let is_analysis = record.tag(Analysis::TAG).is_some() || (is_bare && is_text);
    file.to_str().filter(|_| is_analysis && file.is_file())
}
