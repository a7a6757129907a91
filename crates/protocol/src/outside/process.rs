//! Lines to and from an engine. Each pipe has a thread, so that the engine can never block us.

use std::io::{self, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Builder, JoinHandle};
use std::time::Duration;

use quoridor_text::printable;

use super::deadline::Deadline;
use super::launch::Launch;
use super::log::{Log, Source};
use super::process_tree::ProcessTree;
use crate::line::{self, quoted};

/// How long to wait before looking at deadlines and signals again.
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// How long an engine that is ending gets to do so.
const EXIT_WAIT: Duration = Duration::from_millis(500);
/// What an engine may write between one command and the next.
const MAX_BYTES: usize = 16 << 20;
const MAX_LINES: usize = 20_000;
/// What a log has in place of a line that is too long.
const LEFT_OUT: &str = "(1 MiB of a longer line is left out)";

/// A running engine. Dropping it kills the engine, and all that it started.
pub(super) struct Process {
    pub(super) launch: Launch,
    /// None only while the process is being dropped.
    tree: Option<ProcessTree>,
    /// None once the engine's input is closed.
    commands: Option<Sender<String>>,
    /// None stands for a line that is too long.
    answers: Receiver<Option<String>>,
    transcript: Transcript,
    stderr_thread: JoinHandle<()>,
    /// The bytes and lines that the engine has written since the last command.
    bytes: usize,
    lines: usize,
}

/// What is kept of a process's lines. Its threads share this.
#[derive(Clone)]
struct Transcript(Arc<Mutex<TranscriptState>>);

struct TranscriptState {
    log: Option<Log>,
    /// The last line on standard error, which often says why an engine ended.
    last_error: String,
}

impl Transcript {
    fn lock(&self) -> MutexGuard<'_, TranscriptState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, source: Source, text: &str) {
        if let Source::Stderr = source {
            tracing::debug!("engine's standard error: {}", quoted(text));
        } else {
            tracing::trace!("{source:?}: {}", printable(text));
        }
        let mut state = self.lock();
        if let Some(log) = &mut state.log {
            log.write(source, text);
        }
        if matches!(source, Source::Stderr) && !text.is_empty() {
            state.last_error = quoted(text.trim_start());
        }
    }
}

impl Process {
    pub(super) fn start(launch: &Launch) -> Result<Self, String> {
        let log = match &launch.surroundings.log {
            Some(place) => place.open(&launch.program)?,
            None => None,
        };
        let transcript =
            Transcript(Arc::new(Mutex::new(TranscriptState { log, last_error: String::new() })));
        let program = quoted(&launch.program.to_string_lossy());
        Self::spawn(launch, transcript).map_err(|error| format!("cannot run {program}: {error}"))
    }

    fn spawn(launch: &Launch, transcript: Transcript) -> io::Result<Self> {
        let mut command = launch.command();
        transcript.add(Source::Note, &format!("starting {command:?}"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut tree = ProcessTree::spawn(command)?;
        let (mut stdin, stdout, stderr) = tree.take_pipes().ok_or(io::ErrorKind::BrokenPipe)?;

        let (commands, to_write) = mpsc::channel::<String>();
        Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;

        let (to_read, answers) = mpsc::sync_channel(16);
        let stdout_transcript = transcript.clone();
        spawn_reader(stdout, move |line| {
            stdout_transcript.add(Source::Stdout, line.as_deref().unwrap_or(LEFT_OUT));
            to_read.send(line).is_ok()
        })?;

        let stderr_transcript = transcript.clone();
        let is_shown = launch.surroundings.shows_stderr;
        let stderr_thread = spawn_reader(stderr, move |line| {
            let text = line.as_deref().unwrap_or(LEFT_OUT);
            stderr_transcript.add(Source::Stderr, text);
            if is_shown {
                // If our own standard error is gone, there is nowhere left to say so.
                _ = io::stderr().write_all((printable(text) + "\n").as_bytes());
            }
            true
        })?;

        Ok(Self {
            launch: launch.clone(),
            tree: Some(tree),
            commands: Some(commands),
            answers,
            transcript,
            stderr_thread,
            bytes: 0,
            lines: 0,
        })
    }

    /// Sends a line. An engine that no longer reads shows by not answering.
    pub(super) fn send(&mut self, line: &str) {
        self.transcript.add(Source::Runner, line);
        self.bytes = 0;
        self.lines = 0;
        if let Some(commands) = &self.commands {
            _ = commands.send(format!("{line}\n"));
        }
    }

    /// Adds a remark of ours to the log.
    pub(super) fn note(&self, text: &str) {
        self.transcript.add(Source::Note, text);
    }

    /// The next line, if it comes within a moment.
    pub(super) fn receive(&mut self) -> Result<Option<String>, String> {
        match self.answers.recv_timeout(POLL_INTERVAL) {
            Ok(line) => self.check_flood(line).map(Some),
            Err(RecvTimeoutError::Timeout) if !self.has_exited() => Ok(None),
            // What it started may keep the pipe open, and its last lines may still be on their way.
            Err(_) => match self.answers.recv_timeout(EXIT_WAIT) {
                Ok(line) => self.check_flood(line).map(Some),
                Err(_) => Err(self.exit_reason()),
            },
        }
    }

    /// Asks the engine to end by itself, and gives it a moment to do so.
    pub(super) fn quit(&mut self) {
        self.send("quit");
        // Closing its input ends an engine that does not know `quit`.
        self.commands = None;
        self.wait_briefly(Self::has_exited);
    }

    /// Counts a line against the limits of an answer, and gives its text.
    fn check_flood(&mut self, line: Option<String>) -> Result<String, String> {
        let flood = |what: &str| format!("the engine flooded its output: {what}");
        let text = line.ok_or_else(|| flood(line::TOO_LONG))?;
        self.bytes += text.len();
        self.lines += 1;
        if self.bytes > MAX_BYTES || self.lines > MAX_LINES {
            return Err(flood("an answer has at most 20,000 lines and 16 MiB"));
        }
        Ok(text.trim_start().to_owned())
    }

    fn has_exited(&mut self) -> bool {
        self.tree.as_mut().is_none_or(|tree| !matches!(tree.try_wait(), Ok(None)))
    }

    fn wait_briefly(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let deadline = Deadline::after(EXIT_WAIT);
        while !is_done(self) && !deadline.has_passed() {
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn exit_reason(&mut self) -> String {
        self.wait_briefly(|process| process.has_exited() && process.stderr_thread.is_finished());
        let reason = match self.tree.as_mut().map(ProcessTree::try_wait) {
            Some(Ok(Some(status))) => format!("the engine ended ({status})"),
            _ => "the engine closed its output".to_owned(),
        };
        match self.transcript.lock().last_error.as_str() {
            "" => reason,
            text => format!("{reason} after writing: {text}"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.tree = None;
        // The engine's last lines may still be in the pipe.
        if self.launch.surroundings.shows_stderr || self.launch.surroundings.log.is_some() {
            self.wait_briefly(|process| process.stderr_thread.is_finished());
        }
        // The threads would close the log too, but this program may end before they do.
        self.transcript.lock().log = None;
    }
}

/// Starts a thread that hands over lines for as long as they come and are wanted.
fn spawn_reader(
    pipe: impl Read + Send + 'static,
    mut take: impl FnMut(Option<String>) -> bool + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    let mut pipe = BufReader::new(pipe);
    Builder::new().spawn(move || {
        while let Ok(Some(line)) = line::read(&mut pipe) {
            if !take(line.text()) {
                break;
            }
        }
    })
}
