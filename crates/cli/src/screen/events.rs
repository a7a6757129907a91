//! What wakes the screen. Each source blocks on a thread of its own, so idling costs nothing.

use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{self, MouseEventKind};
use quoridor_controls::Done;

pub(super) enum Event {
    Terminal(io::Result<event::Event>),
    Done(Done),
    /// A task has panicked.
    Crash,
    /// The process goes on after it was stopped.
    #[cfg(unix)]
    Continued,
    /// The process is told to end.
    #[cfg(unix)]
    Signal(i32),
}

impl Event {
    pub(super) fn is_motion(&self) -> bool {
        let Self::Terminal(Ok(event::Event::Mouse(mouse))) = self else { return false };
        matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Drag(_))
    }
}

pub(super) fn watch_input(sender: Sender<Event>) -> io::Result<()> {
    // crossterm listens for resizes from its first use, which must come before the first frame.
    event::poll(Duration::ZERO)?;
    thread::spawn(move || {
        loop {
            let event = event::read();
            let failed = event.is_err();
            if sender.send(Event::Terminal(event)).is_err() || failed {
                break;
            }
        }
    });
    Ok(())
}
