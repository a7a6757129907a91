//! Lines to and from an engine. Each pipe has a thread, so that the engine can never block us.

use std::io::{self, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, Builder, JoinHandle};
use std::time::{Duration, Instant};

use super::UgiCommand;
use super::tree::Tree;
use crate::line::{self, Line, excerpt};

/// How long to wait before looking at deadlines and signals again.
const TICK: Duration = Duration::from_millis(5);
/// How long an engine that is ending gets to do so.
const LAST_WAIT: Duration = Duration::from_millis(500);
/// What an engine may write between one command and the next.
const MAX_BYTES: usize = 16 << 20;
const MAX_LINES: usize = 20_000;

pub(super) struct Pipes {
    tree: Tree,
    commands: Sender<String>,
    answers: Receiver<Line>,
    /// The last line on standard error, which often says why an engine ended.
    last_error: Arc<Mutex<String>>,
    error_thread: JoinHandle<()>,
    bytes: usize,
    lines: usize,
}

impl Pipes {
    pub(super) fn open(command: &UgiCommand) -> io::Result<Self> {
        let mut process = Command::new(&command.program);
        process.args(&command.arguments);
        process.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut tree = Tree::spawn(&mut process)?;
        let root = &mut tree.root;
        let ((mut input, output), errors) = (root.stdin.take().zip(root.stdout.take()))
            .zip(root.stderr.take())
            .ok_or(io::ErrorKind::BrokenPipe)?;

        let (commands, to_write) = mpsc::channel::<String>();
        Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| input.write_all(text.as_bytes())))?;

        let (to_read, answers) = mpsc::sync_channel(16);
        listen(output, move |line| to_read.send(line).is_ok())?;

        let last_error = Arc::new(Mutex::new(String::new()));
        let slot = Arc::clone(&last_error);
        let error_thread = listen(errors, move |line| {
            if let (Line::Text(text), Ok(mut slot)) = (line, slot.lock())
                && !text.is_empty()
            {
                *slot = excerpt(&text);
                tracing::debug!("engine's standard error: {slot}");
            }
            true
        })?;
        Ok(Self { tree, commands, answers, last_error, error_thread, bytes: 0, lines: 0 })
    }

    /// An engine that no longer reads shows by not answering.
    pub(super) fn send(&mut self, lines: &str) {
        tracing::trace!("to the engine: {lines}");
        (self.bytes, self.lines) = (0, 0);
        _ = self.commands.send(format!("{lines}\n"));
    }

    /// Drops what the engine has said unasked, such as a second `bestmove`.
    pub(super) fn discard(&mut self) -> Result<(), String> {
        while let Ok(line) = self.answers.try_recv() {
            self.count(line)?;
        }
        Ok(())
    }

    /// The next line, if it comes within a moment.
    pub(super) fn receive(&mut self) -> Result<Option<String>, String> {
        match self.answers.recv_timeout(TICK) {
            Ok(line) => self.count(line).map(Some),
            Err(RecvTimeoutError::Timeout) if !self.has_exited() => Ok(None),
            // What it started may keep the pipe open, and its last lines may still be on their way.
            Err(_) => match self.answers.recv_timeout(LAST_WAIT) {
                Ok(line) => self.count(line).map(Some),
                Err(_) => Err(self.obituary()),
            },
        }
    }

    fn count(&mut self, line: Line) -> Result<String, String> {
        let flood = |what: &str| format!("the engine flooded its output: {what}");
        let Line::Text(text) = line else { return Err(flood(line::TOO_LONG)) };
        tracing::trace!("from the engine: {}", excerpt(&text));
        (self.bytes, self.lines) = (self.bytes + text.len(), self.lines + 1);
        if self.bytes > MAX_BYTES || self.lines > MAX_LINES {
            return Err(flood("an answer has at most 20,000 lines and 16 MiB"));
        }
        Ok(text)
    }

    fn has_exited(&mut self) -> bool {
        !matches!(self.tree.root.try_wait(), Ok(None))
    }

    fn wait_briefly(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) && began.elapsed() < LAST_WAIT {
            thread::sleep(TICK);
        }
    }

    fn obituary(&mut self) -> String {
        self.wait_briefly(|pipes| pipes.has_exited() && pipes.error_thread.is_finished());
        let fate = match self.tree.root.try_wait() {
            Ok(Some(status)) => format!("the engine ended ({status})"),
            _ => "the engine closed its output".to_owned(),
        };
        match self.last_error.lock() {
            Ok(text) if !text.is_empty() => format!("{fate} after writing: {text}"),
            _ => fate,
        }
    }

    /// Lets the engine end by itself before it is killed.
    pub(super) fn quit(mut self) {
        self.send("quit");
        // Closing its input ends an engine that does not know `quit`.
        self.commands = mpsc::channel().0;
        self.wait_briefly(Self::has_exited);
    }
}

/// Starts a thread that hands over lines for as long as they come and are wanted.
fn listen(
    pipe: impl Read + Send + 'static,
    mut take: impl FnMut(Line) -> bool + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    let mut pipe = BufReader::new(pipe);
    Builder::new()
        .spawn(move || while line::read(&mut pipe).ok().flatten().is_some_and(&mut take) {})
}
