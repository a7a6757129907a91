//! `games.jsonl`, of a run or a tournament: a line of JSON for each game. A line that a kill has cut
//! short does not count, and is written over.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use quoridor_text::{Line, read_line};
use serde::{Deserialize, Serialize};

use crate::Error;

pub(crate) const GAMES: &str = "games.jsonl";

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

pub(crate) struct LineReader {
    file: BufReader<ReopenedFile>,
    /// The lines read so far, and their length.
    pub(crate) lines: u64,
    pub(crate) bytes: u64,
}

impl LineReader {
    pub(crate) fn new(folder: &Path, buffer: usize) -> Self {
        let file = ReopenedFile { path: folder.join(GAMES), offset: 0 };
        Self { file: BufReader::with_capacity(buffer, file), lines: 0, bytes: 0 }
    }

    /// What `read` makes of the next whole line. `advice` says what to do about a damaged one.
    pub(crate) fn next<T>(
        &mut self,
        advice: &str,
        read: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> Result<Option<T>, Error> {
        let line = read_line(&mut self.file, MAX_LINE_BYTES);
        let path = &self.file.get_ref().path;
        let value = match line.map_err(Error::io("read", path))? {
            Some(Line::Bytes(line)) if line.ends_with(b"\n") => {
                self.bytes += line.len() as u64;
                read(&line)
            }
            Some(Line::TooLong) => Err("it is damaged: a line has at most 1 MiB".into()),
            _ => return Ok(None),
        };
        self.lines += 1;
        value
            .map(Some)
            .map_err(|why| Error::data(path, format!("line {}: {why}; {advice}", self.lines)))
    }
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(line: &'a [u8]) -> Result<T, String> {
    serde_json::from_slice(line).map_err(|why| format!("it is damaged at column {}", why.column()))
}

pub(crate) struct LineWriter {
    path: PathBuf,
    file: BufWriter<File>,
}

impl LineWriter {
    /// Opens the file, or makes it, and changes nothing in it yet.
    pub(crate) fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(GAMES);
        // Not for appending, since Windows cuts no such file.
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        Ok(Self { file: BufWriter::new(file.map_err(Error::io("write", &path))?), path })
    }

    /// Cuts the file to that length, and goes on from there.
    pub(crate) fn continue_at(&mut self, end: u64) -> Result<(), Error> {
        self.file.get_ref().set_len(end).map_err(Error::io("write", &self.path))?;
        self.file.seek(SeekFrom::Start(end)).map(drop).map_err(Error::io("write", &self.path))
    }

    pub(crate) fn add(&mut self, row: &impl Serialize) -> Result<(), Error> {
        let written = serde_json::to_writer(&mut self.file, row).map_err(io::Error::from);
        written.and_then(|()| self.file.write_all(b"\n")).map_err(Error::io("write", &self.path))
    }

    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        self.file.flush().map_err(Error::io("write", &self.path))
    }
}
