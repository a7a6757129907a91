//! Ctrl-C during a run.

use quoridor_bot_api::Stop;
use quoridor_sim::Error;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::output::{Failure, INTERRUPTED};

/// Lets Ctrl-C raise `stop`, so that the run ends with a report. A second one ends the program.
pub(crate) fn raise_on_interrupt(stop: &Stop) -> Result<(), Failure> {
    flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), stop.clone().into())
        .and_then(|_| flag::register(SIGINT, stop.clone().into()))
        .map(drop)
        .map_err(Failure::new)
}

/// The failure for a run's error. After Ctrl-C, an engine that did not start is not at fault.
pub(crate) fn run_failure(error: Error, stop: &Stop) -> Failure {
    match error {
        Error::Create(_) if stop.is_raised() => Failure::interrupted("A bot was still starting."),
        Error::MayHaveChanged { .. } if stop.is_raised() => interrupted(true),
        other => other.into(),
    }
}

/// The failure of a run that Ctrl-C has ended.
pub(crate) fn interrupted(has_folder: bool) -> Failure {
    Failure::interrupted(if has_folder {
        "The same command goes on from here, or asks for --resume."
    } else {
        "With --out, a run can go on where it stopped."
    })
}
