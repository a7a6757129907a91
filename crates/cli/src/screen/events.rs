//! What wakes the screen. Each source blocks on a thread of its own, so idling costs nothing.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};
use std::{io, thread};

use crossterm::event::{self, MouseEventKind};
use quoridor_controls::Done;

use super::keyboard;
use crate::network::Delivery;

/// How long a run of keys may stall and still be one paste.
const PASTE_GAP: Duration = Duration::from_millis(20);
/// How long a key that may be alone waits for others. Given no time, crossterm does not even look.
const FIRST_GAP: Duration = Duration::from_micros(100);

pub(super) enum Event {
    /// One event of the terminal, or keys that came all at once, and when.
    Terminal(io::Result<Vec<event::Event>>, Instant),
    Done(Done),
    Answer(Delivery),
    /// A task has panicked.
    Crash,
    /// The process goes on after it was stopped.
    #[cfg(unix)]
    Continued,
    /// The process is told to end.
    #[cfg(unix)]
    Signal(i32),
}

impl From<Delivery> for Event {
    fn from(answer: Delivery) -> Self {
        Self::Answer(answer)
    }
}

impl Event {
    pub(super) fn is_motion(&self) -> bool {
        let Self::Terminal(Ok(events), _) = self else { return false };
        let [event::Event::Mouse(mouse)] = events[..] else { return false };
        matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Drag(_))
    }
}

pub(super) fn watch_input(sender: Sender<Event>) -> io::Result<()> {
    // crossterm listens for resizes from its first use, which must come before the first frame.
    if has_event_within(FIRST_GAP)? {
        let early = read_batch()?;
        // Whoever pressed Enter while waiting for the program had no board to look at.
        if !keyboard::is_blank(&early) {
            _ = sender.send(Event::Terminal(Ok(early), Instant::now()));
        }
    }
    thread::spawn(move || {
        loop {
            let events = read_batch();
            let failed = events.is_err();
            if sender.send(Event::Terminal(events, Instant::now())).is_err() || failed {
                break;
            }
        }
    });
    Ok(())
}

/// Waits for an event. If it is text, reads on while more comes, up to an event of another kind.
fn read_batch() -> io::Result<Vec<event::Event>> {
    let mut events = vec![event::read()?];
    while events.last().is_some_and(keyboard::is_text) {
        let timeout = if events.len() > 2 { PASTE_GAP } else { FIRST_GAP };
        if !has_event_within(timeout)? {
            break;
        }
        events.push(event::read()?);
    }
    Ok(events)
}

/// Whether an event is waiting, or comes in that time.
///
/// If a busy machine holds this thread up until the time is over, crossterm says no without having
/// looked. So a no is checked twice more.
fn has_event_within(timeout: Duration) -> io::Result<bool> {
    Ok(event::poll(timeout)? || event::poll(FIRST_GAP)? || event::poll(FIRST_GAP)?)
}
