//! A file for each process of an engine, with all that passes between it and us.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Instant, SystemTime};

use quoridor_text::{excerpt, printable};

/// The most files of one run. An engine that fails in every game starts a process for each.
const MAX_FILES: u32 = 1000;
/// A file takes every line until it has this size.
const MAX_BYTES: usize = 64 << 20;
/// So does the file of one game, until it has this.
const MAX_GAME_BYTES: usize = 1 << 20;

/// After that it takes only this many, the last ones, which say how the process ended.
const LAST_LINES: usize = 200;
/// A line is cut to this length.
const MAX_LINE_CHARS: usize = 4000;

/// Where an engine's lines are kept.
#[derive(Clone, Debug)]
pub(super) enum LogPlace {
    /// In a new file of that folder, for each process.
    Folder(Arc<LogFolder>),
    /// In that file, for the one process of a game.
    File(PathBuf),
    Memory(Dialogue),
}

impl LogPlace {
    pub(super) fn open(&self, program: &OsStr) -> Result<Option<Log>, String> {
        match self {
            Self::Folder(folder) => folder.open(program),
            Self::File(path) => {
                let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
                let file = folder.and_then(|()| File::create(path));
                // A full disk is not the engine's fault.
                let file = file.inspect_err(|error| tracing::warn!(%error, "an engine has no log"));
                Ok(file.ok().map(|file| Log::new(file, MAX_GAME_BYTES)))
            }
            Self::Memory(dialogue) => {
                dialogue.take();
                Ok(Some(Log::new(dialogue.clone(), usize::MAX)))
            }
        }
    }
}

/// The last 200 lines of an engine's latest process, as a log has them. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Dialogue(Arc<Mutex<VecDeque<String>>>);

impl Dialogue {
    /// Gives the lines, each with its line break, and forgets them.
    pub fn take(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).drain(..).collect()
    }
}

impl Write for Dialogue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        keep_last(&mut lines, String::from_utf8_lossy(line).into_owned());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn keep_last(lines: &mut VecDeque<String>, line: String) {
    if lines.len() == LAST_LINES {
        lines.pop_front();
    }
    lines.push_back(line);
}

/// Where the logs of a run go.
#[derive(Debug)]
pub(super) struct LogFolder {
    path: PathBuf,
    processes: AtomicU32,
    /// The last number that a file's name was tried with.
    last_number: AtomicU32,
}

impl LogFolder {
    pub(super) const fn new(path: PathBuf) -> Self {
        Self { path, processes: AtomicU32::new(0), last_number: AtomicU32::new(0) }
    }

    /// Starts the log of a new process, unless the run has all the files that it may have.
    fn open(&self, program: &OsStr) -> Result<Option<Log>, String> {
        let process = self.processes.fetch_add(1, Ordering::Relaxed) + 1;
        if process > MAX_FILES {
            return Ok(None);
        }
        let file = self.create_file(program).map_err(|why| {
            format!("cannot keep a log in {}: {why}", printable(&self.path.to_string_lossy()))
        })?;
        let mut log = Log::new(file, MAX_BYTES);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
        log.write(Source::Note, &format!("times are seconds after Unix time {now:.6}"));
        if process == MAX_FILES {
            let note = format!("this is the last log: a run has at most {MAX_FILES}");
            log.write(Source::Note, &note);
        }
        Ok(Some(log))
    }

    /// A file such as `0007-python3.log`, under the next number that is free.
    fn create_file(&self, program: &OsStr) -> io::Result<File> {
        fs::create_dir_all(&self.path)?;
        let stem = Path::new(program).file_stem().unwrap_or_default().to_string_lossy();
        let is_safe = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        let name: String = stem.chars().filter(is_safe).take(40).collect();
        loop {
            let number = self.last_number.fetch_add(1, Ordering::Relaxed) + 1;
            match File::create_new(self.path.join(format!("{number:04}-{name}.log"))) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return created,
            }
        }
    }
}

/// Whose line it is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    Runner,
    Stdout,
    Stderr,
    /// Our own remark, which the engine does not get.
    Note,
}

/// One process's file. Each line is written at once, so that it is there even if we are killed.
pub(super) struct Log {
    file: Box<dyn Write + Send>,
    began: Instant,
    bytes_left: usize,
    /// The latest lines since the file became full. They are written when the log is dropped.
    last_lines: VecDeque<String>,
}

impl Log {
    fn new(file: impl Write + Send + 'static, max_bytes: usize) -> Self {
        let file = Box::new(file);
        Self { file, began: Instant::now(), bytes_left: max_bytes, last_lines: VecDeque::new() }
    }

    pub(super) fn write(&mut self, source: Source, text: &str) {
        let line = self.format(source, text);
        if self.bytes_left == 0 {
            return keep_last(&mut self.last_lines, line);
        }
        self.append(&line);
        self.bytes_left = self.bytes_left.saturating_sub(line.len());
        if self.bytes_left == 0 {
            let note = format!("the log is full: only its last {LAST_LINES} lines follow");
            self.append(&self.format(Source::Note, &note));
        }
    }

    fn format(&self, source: Source, text: &str) -> String {
        let mark = match source {
            Source::Runner => '>',
            Source::Stdout => '<',
            Source::Stderr => '!',
            Source::Note => '#',
        };
        let text = excerpt(text, MAX_LINE_CHARS);
        format!("{:11.6} {mark} {text}\n", self.began.elapsed().as_secs_f64())
    }

    /// A full disk is not the engine's fault, so it must not cost a game.
    fn append(&mut self, line: &str) {
        if let Err(error) = self.file.write_all(line.as_bytes()) {
            tracing::warn!(%error, "a line of an engine's log is lost");
        }
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        for line in std::mem::take(&mut self.last_lines) {
            self.append(&line);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_log_keeps_its_last_lines() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut log = Log::new(file.reopen().unwrap(), 20);
        for number in 0..1000 {
            log.write(Source::Stderr, &number.to_string());
        }
        drop(log);
        let text = fs::read_to_string(file.path()).unwrap();
        let lines: Vec<_> = text.lines().map(|line| &line[12..]).collect();
        let note = "# the log is full: only its last 200 lines follow";
        assert_eq!(lines[..4], ["! 0", "! 1", note, "! 800"]);
        assert_eq!(lines[202..], ["! 999"]);
    }

    #[test]
    fn a_run_has_a_limited_number_of_files() {
        let path = tempfile::tempdir().unwrap();
        let folder = LogFolder::new(path.path().to_owned());
        let logs = (0..1001).filter_map(|_| folder.open("a".as_ref()).unwrap());
        assert_eq!(logs.count(), 1000);
        assert_eq!(fs::read_dir(path.path()).unwrap().count(), 1000);
    }
}
