//! `games.jsonl`: a line for each game, in order. Only whole rounds count, so whatever a kill
//! leaves at the end is dropped and played again.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use quoridor_text::{Line, read_line};

use super::row::Row;
use super::{GAMES, Manifest};
use crate::schedule::Schedule;
use crate::{Error, PlayedGame};

/// Far more than a game of the greatest length needs, whatever its bots are called.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The bytes that a reader buffers, unless there are so many readers that they must share.
pub(crate) const BUFFER_BYTES: usize = 64 << 10;

/// A file that is open only during each read, since `merge` reads from more files in turn than a
/// process may have open.
struct ReopenedFile {
    path: PathBuf,
    offset: u64,
}

impl Read for ReopenedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let length = file.read(buffer)?;
        self.offset += length as u64;
        Ok(length)
    }
}

pub(crate) struct JournalReader {
    path: PathBuf,
    file: BufReader<ReopenedFile>,
    schedule: Schedule,
    /// The size and the players of the run's board.
    board: (u8, u8),
    lines: u64,
    /// The length of the whole rounds read so far.
    whole_bytes: u64,
}

impl JournalReader {
    pub(crate) fn open(folder: &Path, run: &Manifest, buffer: usize) -> Result<Self, Error> {
        let path = folder.join(GAMES);
        let file = BufReader::with_capacity(buffer, ReopenedFile { path: path.clone(), offset: 0 });
        let schedule = Schedule::new(&run.settings, run.shard)?;
        let board = (run.settings.size, run.settings.players);
        Ok(Self { path, file, schedule, board, lines: 0, whole_bytes: 0 })
    }

    /// The next round, or `None` if the file ends before it is whole.
    pub(crate) fn next_round(&mut self) -> Result<Option<Vec<PlayedGame>>, Error> {
        let mut round = Vec::new();
        let mut bytes = 0;
        for _ in 0..self.schedule.round_len() {
            let line = read_line(&mut self.file, MAX_LINE_BYTES);
            let game = match line.map_err(Error::io("read", &self.path))? {
                Some(Line::Bytes(line)) if line.ends_with(b"\n") => {
                    bytes += line.len() as u64;
                    parse_game(
                        &line,
                        self.schedule.game_index(self.lines),
                        &self.schedule,
                        self.board,
                    )
                }
                Some(Line::TooLong) => Err("it is damaged: a line has at most 1 MiB".into()),
                _ => return Ok(None),
            };
            self.lines += 1;
            round.push(game.map_err(|reason| {
                let advice = "to play on from there, delete this line and all after it";
                Error::data(&self.path, format!("line {}: {reason}; {advice}", self.lines))
            })?);
        }
        self.whole_bytes += bytes;
        Ok(Some(round))
    }
}

/// Reads the line of a run's game with that index.
pub(crate) fn parse_game(
    line: &[u8],
    index: u64,
    schedule: &Schedule,
    (size, players): (u8, u8),
) -> Result<PlayedGame, String> {
    let row: Row<'_> = serde_json::from_slice(line)
        .map_err(|why| format!("it is damaged at column {}", why.column()))?;
    let played = row.into_game()?;
    let start = played.game().start();
    if played.number() != index + 1 {
        Err(format!("game {} stands where game {} should", played.number(), index + 1))
    } else if (start.size().get(), start.player_count().get()) != (size, players.into()) {
        Err("the game is on another board than the run".into())
    } else if !schedule.allows(index, played.seats()) {
        Err("its seats do not fit its place in the round".into())
    } else {
        Ok(played)
    }
}

pub(crate) struct JournalWriter {
    path: PathBuf,
    file: BufWriter<File>,
}

impl JournalWriter {
    /// Opens the file, or makes it, and changes nothing in it yet.
    pub(crate) fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(GAMES);
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        Ok(Self { file: BufWriter::new(file.map_err(Error::io("write", &path))?), path })
    }

    /// Cuts the file after the last round that `reader` gave.
    pub(crate) fn continue_after(&mut self, reader: &JournalReader) -> Result<(), Error> {
        let end = reader.whole_bytes;
        self.file.get_ref().set_len(end).map_err(Error::io("write", &self.path))?;
        self.file.seek(SeekFrom::Start(end)).map_err(Error::io("write", &self.path))?;
        Ok(())
    }

    pub(crate) fn add_round(&mut self, round: &[PlayedGame], bots: &[String]) -> Result<(), Error> {
        let written = round.iter().try_for_each(|game| {
            serde_json::to_writer(&mut self.file, &Row::new(game, bots))?;
            self.file.write_all(b"\n")
        });
        written.map_err(Error::io("write", &self.path))
    }

    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        self.file.flush().map_err(Error::io("write", &self.path))
    }
}
