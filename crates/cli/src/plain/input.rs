//! Lines from standard input, however they are typed or piped. They are read on a thread, so that
//! clocks and a server's news need not wait for one.

use std::io::{self, BufRead, IsTerminal, Read, stdin};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use quoridor_controls::{Controls, Field, Input};
use quoridor_online::State;
use quoridor_text::read_line;

use crate::failure::{Failure, Result};
use crate::network::{Caller, Delivery, next_event};

/// A longer line is refused and skipped, never held in memory.
pub(super) const MAX_LINE_BYTES: usize = 1000;
/// A line that goes on for longer than this is taken to have no end.
const MAX_SKIPPED_BYTES: u64 = 100_000_000;

/// What has been read.
pub(super) enum Typed {
    /// A line, trimmed.
    Line(String),
    TooLong,
    End,
}

enum Event {
    Typed(Result<Typed>),
    Answer(Delivery),
}

/// Waits for a line, and meanwhile keeps the controls' clocks and calls going.
pub(super) struct Listener {
    events: Receiver<Event>,
    caller: Caller<Event>,
    /// Asks the thread for one more line. Nothing is read before it is wanted.
    wants_line: Sender<()>,
    is_reading: bool,
    /// A piped line that has come before its turn.
    held: Option<Typed>,
}

impl Listener {
    pub(super) fn new() -> Self {
        let ((sender, events), (wants_line, wishes)) = (mpsc::channel(), mpsc::channel());
        let caller = Caller::new(sender.clone());
        thread::spawn(move || {
            wishes.iter().try_for_each(|()| sender.send(Event::Typed(read())).ok())
        });
        Self { events, caller, wants_line, is_reading: false, held: None }
    }

    /// What has been typed, or `None` if something else has happened first.
    pub(super) fn listen(&mut self, controls: &mut Controls) -> Result<Option<Typed>> {
        self.caller.follow(controls.calls());
        if let Some(typed) = self.held.take_if(|typed| !comes_too_early(typed, controls)) {
            return Ok(Some(typed));
        }
        if self.held.is_none() && !std::mem::replace(&mut self.is_reading, true) {
            _ = self.wants_line.send(());
        }
        match next_event(&self.events, controls.next_tick()) {
            Some(Event::Typed(typed)) => (self.held, self.is_reading) = (Some(typed?), false),
            Some(Event::Answer(answer)) => _ = controls.handle(Input::Answer(answer.take())),
            None => _ = controls.handle(Input::Tick),
        }
        Ok(self.held.take_if(|typed| !comes_too_early(typed, controls)))
    }
}

impl From<Delivery> for Event {
    fn from(answer: Delivery) -> Self {
        Self::Answer(answer)
    }
}

/// A script gives its moves all at once. In a game on a server, each of them and the script's end wait
/// for their turn, and everything waits until the server has answered.
fn comes_too_early(typed: &Typed, controls: &Controls) -> bool {
    let Some(client) = controls.online().filter(|it| it.failure().is_none()) else { return false };
    let needs_turn = match typed {
        Typed::Line(line) => line.contains(|c: char| c.is_ascii_digit()) || line == "pass",
        Typed::TooLong | Typed::End => true,
    };
    let is_naming = controls.view().stage().is_some_and(|stage| stage.field != Field::Move);
    let is_others_turn = !client.may_move() && !client.state().is_some_and(State::is_over);
    !stdin().is_terminal() && (client.is_sending() || needs_turn && is_others_turn && !is_naming)
}

fn read() -> Result<Typed> {
    let line = read_line(&mut stdin().lock(), MAX_LINE_BYTES).map_err(|why| unreadable(&why))?;
    let Some(line) = line else { return Ok(Typed::End) };
    if let Some(text) = line.text() {
        return Ok(Typed::Line(text.trim_start().to_owned()));
    }
    let mut limited = stdin().lock().take(MAX_SKIPPED_BYTES);
    limited.skip_until(b'\n').map_err(|why| unreadable(&why))?;
    if limited.limit() == 0 {
        return Err(Failure::data(format_args!(
            "the input has a line without end, longer than {MAX_LINE_BYTES} bytes"
        )));
    }
    Ok(Typed::TooLong)
}

fn unreadable(why: &io::Error) -> Failure {
    Failure::data(format_args!("cannot read the input: {why}"))
}
