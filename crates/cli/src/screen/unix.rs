//! Signals, job control and hang-ups.

use std::io::{self, stdout};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Sender;
use std::{process, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use super::events::Event;

const FATAL: [i32; 4] = [SIGTERM, SIGINT, SIGHUP, SIGQUIT];

/// Sends an event for each signal, and one if the terminal closes. `is_restored` says whether the
/// terminal is as we found it.
pub(super) fn watch_signals(
    sender: &Sender<Event>,
    is_restored: &Arc<AtomicBool>,
) -> io::Result<()> {
    for signal in FATAL {
        // With nothing to restore, as after Ctrl-Z, a signal ends the process at once.
        signal_hook::flag::register_conditional_default(signal, is_restored.clone())?;
    }
    let mut signals = Signals::new(FATAL.into_iter().chain([SIGCONT]))?;
    let signal_sender = sender.clone();
    thread::spawn(move || {
        for signal in signals.forever() {
            let event = if signal == SIGCONT { Event::Continued } else { Event::Signal(signal) };
            if signal_sender.send(event).is_err() {
                break;
            }
        }
    });
    let hang_up_sender = sender.clone();
    thread::spawn(move || {
        if wait_for_hang_up() {
            _ = hang_up_sender.send(Event::Signal(SIGHUP));
        }
    });
    Ok(())
}

/// Waits for the terminal to close. Not every process gets a `SIGHUP` then, and crossterm would
/// read nothing for ever. Gives `false` on a system that cannot tell.
fn wait_for_hang_up() -> bool {
    let terminal = stdout();
    let mut watched = [PollFd::new(&terminal, PollFlags::empty())];
    while poll(&mut watched, None) == Err(Errno::INTR) {}
    watched[0].revents().contains(PollFlags::HUP)
}

/// Does what Ctrl-Z does outside raw mode, and returns after `fg`.
pub(super) fn suspend_process() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::TSTP)?)
}

/// Ends as if the signal had never been caught, so that the parent learns of it.
pub(super) fn exit_by_signal(signal: i32) -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    process::exit(128 + signal)
}
