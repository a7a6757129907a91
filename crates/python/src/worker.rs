//! Long work on a thread of its own.
//!
//! The caller's thread waits without the GIL. It notices Ctrl-C, and it runs whatever Python code
//! the work needs. So a user's function is called as if by a plain loop: on the user's own thread,
//! one call at a time.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use pyo3::prelude::*;
use quoridor_bot_api::Stop;

/// How long Ctrl-C may go unnoticed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// As much as a main thread commonly has.
const STACK_BYTES: usize = 8 << 20;

type Call = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// The work's way back to the thread that waits for it.
#[derive(Clone, Debug)]
pub(crate) struct Caller {
    calls: Sender<Call>,
    /// Raised once Ctrl-C or an exception has ended the wait.
    pub(crate) stop: Stop,
}

impl Caller {
    /// Has the waiting thread make a call. If that raises, or has raised before, there is no
    /// result, and the wait ends with the exception.
    pub(crate) fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (sender, result) = mpsc::channel();
        let stop = self.stop.clone();
        let answer = move |py: Python<'_>| {
            // The signal is up before the work goes on, so that it does not count a forfeit.
            _ = sender.send(call(py).inspect_err(|_| stop.raise())?);
            Ok(())
        };
        self.calls.send(Box::new(answer)).ok()?;
        result.recv().ok()
    }
}

/// Does work that ends soon after [`Caller::stop`] is raised.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Caller) -> T + Send + 'static,
) -> PyResult<T> {
    let (thread, waited) = start_and_wait(py, work)?;
    let result = join(py, thread);
    waited.map(|()| result)
}

/// Does work that may be waiting for input. After an exception, its thread is left behind.
pub(crate) fn run_blocking<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Caller) -> T + Send + 'static,
) -> PyResult<T> {
    let (thread, waited) = start_and_wait(py, work)?;
    waited.map(|()| join(py, thread))
}

fn start_and_wait<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Caller) -> T + Send + 'static,
) -> PyResult<(JoinHandle<T>, PyResult<()>)> {
    let (calls, inbox) = mpsc::channel();
    let stop = Stop::new();
    let caller = Caller { calls, stop: stop.clone() };
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&caller))?;
    let waited = py.detach(|| wait(inbox, &thread).inspect_err(|_| stop.raise()));
    Ok((thread, waited))
}

/// The channel closes with the work, unless that leaves a thread behind which has a [`Caller`].
fn wait<T>(inbox: Receiver<Call>, thread: &JoinHandle<T>) -> PyResult<()> {
    while !thread.is_finished() {
        let call = match inbox.recv_timeout(SIGNAL_INTERVAL) {
            Err(RecvTimeoutError::Disconnected) => break,
            received => received.ok(),
        };
        Python::attach(|py| {
            call.map_or(Ok(()), |call| call(py))?;
            py.check_signals()
        })?;
    }
    Ok(())
}

fn join<T: Send>(py: Python<'_>, thread: JoinHandle<T>) -> T {
    py.detach(|| thread.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
