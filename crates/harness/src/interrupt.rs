//! Ctrl-C during a run.

use quoridor_bot_api::Stop;

use crate::output::{Failure, INTERRUPTED};

/// A signal that the first Ctrl-C raises, so that the run ends with a report. The second ends the
/// program.
pub(crate) fn stop_on_interrupt() -> Result<Stop, Failure> {
    let stop = Stop::new();
    let signal = stop.clone();
    let handler = move || {
        if signal.is_raised() {
            std::process::exit(INTERRUPTED.into());
        }
        signal.raise();
    };
    ctrlc::set_handler(handler).map_err(Failure::new)?;
    Ok(stop)
}

/// The failure of a run that Ctrl-C has ended.
pub(crate) fn interrupted(has_folder: bool) -> Failure {
    Failure::interrupted(if has_folder {
        "The same command goes on from here."
    } else {
        "With --out, a run can go on where it stopped."
    })
}
