//! The full-screen game. It turns the terminal's events into the controls' inputs, and draws their
//! view; what a key means is not decided here.

mod app;
mod board;
mod draw;
mod events;
mod keyboard;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
#[cfg(unix)]
mod unix;
mod worker;

use std::io::{self, IsTerminal, stdin, stdout};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use quoridor_controls::{Controls, Input};

use self::app::{App, TerminalRequest};
use self::events::Event;
use self::terminal::FullScreen;
use self::theme::Theme;
use self::worker::Worker;
use crate::failure::{Failure, Result};
use crate::logging;
use crate::network::{Caller, next_event};

/// Whether a person sits at a terminal that can show a full screen.
pub(crate) fn is_available() -> bool {
    stdin().is_terminal() && can_draw()
}

/// Whether a full screen can be shown while standard input carries data. The keys then come from
/// the terminal itself.
pub(crate) fn is_available_without_stdin() -> bool {
    let keyboard = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };
    can_draw() && std::fs::File::open(keyboard).is_ok()
}

fn can_draw() -> bool {
    stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Shows the controls until the person quits.
pub(crate) fn run(controls: Controls) -> Result<Controls> {
    let mut app = App::new(controls, Theme::from_environment());
    let log = logging::divert();
    let reason = event_loop(&mut app);
    app.controls.handle(Input::Hidden(true));
    app.controls.save();
    drop(log);
    match reason.map_err(|why| Failure::data(format_args!("cannot use the terminal: {why}")))? {
        ExitReason::Quit => Ok(app.controls),
        ExitReason::Crash => {
            Err(Failure::data("a bot crashed; the game is as it was before its turn"))
        }
        #[cfg(unix)]
        ExitReason::Signal(signal) => unix::exit_by_signal(signal),
    }
}

/// Why the screen was left.
enum ExitReason {
    Quit,
    Crash,
    #[cfg(unix)]
    Signal(i32),
}

fn event_loop(app: &mut App) -> io::Result<ExitReason> {
    let (sender, events) = mpsc::channel();
    #[cfg(unix)]
    unix::watch_signals(&sender, &terminal::RESTORED)?;
    let mut screen = FullScreen::enter()?;
    events::watch_input(sender.clone())?;
    let mut caller = Caller::new(sender.clone());
    let mut worker = Worker::new(app.controls.session().registry().clone(), sender);
    loop {
        worker.set_task(app.controls.task());
        caller.follow(app.controls.calls());
        app.to_copy.take().into_iter().try_for_each(|text| screen.copy(&text))?;
        screen.draw(|frame| app.draw(frame))?;
        // A synced write takes many times as long as a frame, so it comes second.
        if app.controls.save() {
            continue;
        }
        if let Some(reason) = handle_events(&events, app, &mut screen)? {
            return Ok(reason);
        }
    }
}

/// Sleeps until something happens. All events share one queue, so a key that was pressed during a
/// bot's turn is always taken before the bot's move.
fn handle_events(
    events: &Receiver<Event>,
    app: &mut App,
    screen: &mut FullScreen,
) -> io::Result<Option<ExitReason>> {
    let tick = app.controls.next_tick().map(|wait| Instant::now() + wait);
    loop {
        let wait = tick.map(|tick| tick.saturating_duration_since(Instant::now()));
        let Some(event) = next_event(events, wait) else {
            app.hear(Input::Tick, Instant::now());
            return Ok(None);
        };
        // A moving mouse sends more than is worth drawing, and mostly changes nothing.
        let view_before_motion = event.is_motion().then(|| app.controls.view().clone());
        match event {
            Event::Terminal(events, time) => match app.handle_batch(events?, time) {
                Some(TerminalRequest::Quit) => return Ok(Some(ExitReason::Quit)),
                Some(TerminalRequest::Suspend) => {
                    app.hear(Input::Hidden(true), Instant::now());
                    screen.suspend()?;
                    app.hear(Input::Hidden(false), Instant::now());
                }
                Some(TerminalRequest::Repaint) => screen.clear()?,
                None => {}
            },
            Event::Done(done) => app.hear(Input::Done(done), Instant::now()),
            Event::Answer(answer) => app.hear(Input::Answer(answer.take()), Instant::now()),
            Event::Crash => return Ok(Some(ExitReason::Crash)),
            #[cfg(unix)]
            Event::Continued => screen.reenter()?,
            #[cfg(unix)]
            Event::Signal(signal) => return Ok(Some(ExitReason::Signal(signal))),
        }
        if view_before_motion.as_ref() != Some(app.controls.view()) {
            return Ok(None);
        }
    }
}
