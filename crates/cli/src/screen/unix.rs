//! Signals, job control and hang-ups.

use std::io::{self, stdout};
use std::sync::mpsc::Sender;
use std::{process, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use super::events::Event;
use super::terminal::RESTORED;

const FATAL: [i32; 4] = [SIGTERM, SIGINT, SIGHUP, SIGQUIT];

pub(super) fn watch(sender: &Sender<Event>) -> io::Result<()> {
    for signal in FATAL {
        // With nothing to restore, as after Ctrl-Z, a signal ends the process at once.
        signal_hook::flag::register_conditional_default(signal, RESTORED.clone())?;
    }
    let mut signals = Signals::new(FATAL.into_iter().chain([SIGCONT]))?;
    let (for_signals, for_hang_up) = (sender.clone(), sender.clone());
    thread::spawn(move || {
        let event =
            |signal| if signal == SIGCONT { Event::Continued } else { Event::Signal(signal) };
        signals.forever().try_for_each(|signal| for_signals.send(event(signal))).ok()
    });
    thread::spawn(move || hangs_up().then(|| for_hang_up.send(Event::Signal(SIGHUP)).ok()));
    Ok(())
}

/// Waits for the terminal to close. Not every process gets a `SIGHUP` then, and crossterm would
/// read nothing for ever. Gives `false` on a system that cannot tell.
fn hangs_up() -> bool {
    let terminal = stdout();
    let mut watched = [PollFd::new(&terminal, PollFlags::empty())];
    while poll(&mut watched, None) == Err(Errno::INTR) {}
    watched[0].revents().contains(PollFlags::HUP)
}

/// Does what Ctrl-Z does outside raw mode, and returns after `fg`.
pub(super) fn stop() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::TSTP)?)
}

/// Ends as if the signal had never been caught, so that the parent learns of it.
pub(super) fn die_of(signal: i32) -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    process::exit(128 + signal)
}
