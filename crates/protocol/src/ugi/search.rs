//! The thread that thinks while the engine goes on listening.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, Scope, ScopedJoinHandle};
use std::time::Instant;

use quoridor_bot_api::{Limits, Report, Stop};
use quoridor_rules::Game;

use super::info;
use crate::seeded_bot::{STACK_BYTES, SeededBot};

/// What the listening and the thinking thread share.
pub(super) struct Shared<W> {
    output: Mutex<W>,
    bot: Mutex<SeededBot>,
}

impl<W: Write> Shared<W> {
    pub(super) const fn new(output: W, bot: SeededBot) -> Self {
        Self { output: Mutex::new(output), bot: Mutex::new(bot) }
    }

    /// Locks the bot, which waits for any search to end.
    pub(super) fn bot(&self) -> MutexGuard<'_, SeededBot> {
        self.bot.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn say(&self, lines: &str) -> io::Result<()> {
        let mut output = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(format!("{lines}\n").as_bytes())?;
        output.flush()
    }

    /// Searches, and writes the `info` lines and the `bestmove`.
    fn answer(
        &self,
        game: &Game,
        limits: Limits,
        stop: &Stop,
        released: &Receiver<()>,
    ) -> io::Result<()> {
        let began = Instant::now();
        let mut progress = |report: &Report| {
            if self.say(&info::write(report, began.elapsed())).is_err() {
                stop.raise();
            }
        };
        let (info, mv) = match self.bot().think(game, limits, stop, &mut progress) {
            Ok(report) => (info::write(&report, began.elapsed()), report.best_move().to_string()),
            Err(why) => (format!("info string {why}"), "none".to_owned()),
        };
        self.say(&info)?;
        if limits == Limits::infinite() {
            _ = released.recv();
        }
        self.say(&format!("bestmove {mv}"))
    }
}

/// One `go`, which gets exactly one `bestmove`.
pub(super) struct Search<'scope> {
    stop: Stop,
    /// An infinite search keeps its move back until this is dropped.
    hold: Sender<()>,
    thread: ScopedJoinHandle<'scope, io::Result<()>>,
}

impl<'scope> Search<'scope> {
    pub(super) fn start<W: Write + Send>(
        scope: &'scope Scope<'scope, '_>,
        shared: &'scope Shared<W>,
        game: Game,
        limits: Limits,
    ) -> io::Result<Self> {
        let stop = Stop::new();
        let (hold, released) = mpsc::channel();
        let signal = stop.clone();
        let think = move || shared.answer(&game, limits, &signal, &released);
        let thread = Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, think)?;
        Ok(Self { stop, hold, thread })
    }

    /// Stops the search, and returns once its move has been written.
    pub(super) fn finish(self) -> io::Result<()> {
        self.stop.raise();
        drop(self.hold);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
