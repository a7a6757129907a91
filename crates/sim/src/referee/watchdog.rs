//! Telling a bot to stop once its clock has run out.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use quoridor_bot_api::Stop;

use crate::Error;

/// How often the watchdog looks. That decides only how soon a lost game ends, not who loses.
const INTERVAL: Duration = Duration::from_millis(10);

/// A thread that watches one referee's moves. Without it, a bot that thinks until it is told to
/// stop would hold up the run for ever.
pub(super) struct Watchdog {
    /// The thread ends once this is dropped.
    watched: Arc<Mutex<Option<WatchedMove>>>,
}

struct WatchedMove {
    began: Instant,
    allowed: Duration,
    stop: Stop,
}

impl Watchdog {
    /// Starts a watchdog, which also passes on the signal that stops the whole run.
    pub(super) fn start(run_stop: Stop) -> Result<Self, Error> {
        let watched = Arc::new(Mutex::new(None::<WatchedMove>));
        let weak = Arc::downgrade(&watched);
        let watch = move || {
            while let Some(shared) = weak.upgrade() {
                if let Some(current) = &*shared.lock().unwrap_or_else(PoisonError::into_inner)
                    && (run_stop.is_raised() || current.began.elapsed() > current.allowed)
                {
                    current.stop.raise();
                }
                thread::sleep(INTERVAL);
            }
        };
        thread::Builder::new().spawn(watch).map_err(|why| Error::no_thread(&why))?;
        Ok(Self { watched })
    }

    /// The stop signal for a move that begins now and may take that long.
    pub(super) fn watch(&self, allowed: Duration) -> Stop {
        let stop = Stop::new();
        let current = WatchedMove { began: Instant::now(), allowed, stop: stop.clone() };
        *self.watched.lock().unwrap_or_else(PoisonError::into_inner) = Some(current);
        stop
    }
}
