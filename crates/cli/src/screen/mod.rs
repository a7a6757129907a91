//! The full-screen game. It turns the terminal's events into the controls' inputs, and draws their
//! view; what a key means is not decided here.

mod app;
mod board;
mod draw;
mod events;
mod files;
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

use quoridor_controls::Controls;
use quoridor_session::Session;

use self::app::{App, Request};
use self::events::Event;
use self::terminal::FullScreen;
use self::theme::Theme;
use self::worker::Worker;
use crate::failure::{Failure, Result};
use crate::{home, logging};

/// Whether a person sits at a terminal that can show a full screen.
pub(crate) fn is_available() -> bool {
    stdin().is_terminal() && can_draw()
}

/// The same for a command whose standard input is data: the keys then come from the terminal itself.
pub(crate) fn is_available_beside_input() -> bool {
    let keyboard = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };
    can_draw() && std::fs::File::open(keyboard).is_ok()
}

fn can_draw() -> bool {
    stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// The controls for this frontend, on the start screen.
pub(crate) fn controls(session: Session) -> Controls {
    let controls = Controls::new(session, home::fresh_seed()).with_utc_offset(home::utc_offset());
    controls.with_quit().with_files().with_deferred_saving()
}

/// The controls for a command that also works beside a running game, though it then saves nothing.
pub(crate) fn controls_beside_game(session: Session, is_kept: bool) -> Controls {
    let controls = controls(session);
    if is_kept { controls } else { controls.without_saving("the save is in use or unreadable") }
}

/// Shows the controls until the person leaves, and gives back their session.
pub(crate) fn run(controls: Controls) -> Result<Session> {
    let mut app = App::new(controls, Theme::from_environment());
    let log = logging::divert();
    let exit = show(&mut app);
    app.controls.save();
    drop(log);
    match exit.map_err(|why| Failure::data(format_args!("cannot use the terminal: {why}")))? {
        Exit::Asked => Ok(app.controls.into_session()),
        Exit::Crash => Err(Failure::data("a bot crashed; the game is as it was before its turn")),
        #[cfg(unix)]
        Exit::Signal(signal) => unix::die_of(signal),
    }
}

/// Why the screen was left.
enum Exit {
    Asked,
    Crash,
    #[cfg(unix)]
    Signal(i32),
}

fn show(app: &mut App) -> io::Result<Exit> {
    let (sender, events) = mpsc::channel();
    #[cfg(unix)]
    unix::watch(&sender)?;
    let mut screen = FullScreen::enter()?;
    events::watch_input(sender.clone())?;
    let mut worker = Worker::new(app.controls.session().registry().clone(), sender);
    loop {
        worker.keep_up_with(app.controls.task());
        screen.draw(|frame| app.draw(frame))?;
        // A synced write takes many times as long as a frame, so it comes second.
        if app.controls.save() {
            continue;
        }
        if let Some(exit) = take_events(&events, app, &mut screen)? {
            return Ok(exit);
        }
    }
}

/// Sleeps until something happens. All events share one queue, so a key that was pressed during a
/// bot's turn is always taken before the bot's move.
fn take_events(
    events: &Receiver<Event>,
    app: &mut App,
    screen: &mut FullScreen,
) -> io::Result<Option<Exit>> {
    for event in events {
        // A moving mouse sends more than is worth drawing, and mostly changes nothing.
        let before = event.is_motion().then(|| app.controls.view().clone());
        match event {
            Event::Terminal(events, time) => match app.handle_together(events?, time) {
                Some(Request::Quit) => return Ok(Some(Exit::Asked)),
                Some(Request::Suspend) => screen.suspend()?,
                Some(Request::Repaint) => screen.clear()?,
                None => {}
            },
            Event::Done(done) => app.finish_task(done, Instant::now()),
            Event::Crash => return Ok(Some(Exit::Crash)),
            #[cfg(unix)]
            Event::Continued => screen.take_back()?,
            #[cfg(unix)]
            Event::Signal(signal) => return Ok(Some(Exit::Signal(signal))),
        }
        if before.as_ref() != Some(app.controls.view()) {
            break;
        }
    }
    Ok(None)
}
