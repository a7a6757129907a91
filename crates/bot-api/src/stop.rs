use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A signal, from any thread, that work should end. Clones share it, and it is never lowered.
///
/// ```
/// # use quoridor_bot_api::Stop;
/// let stop = Stop::new();
/// stop.clone().raise();
/// assert!(stop.is_raised());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A signal that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Raises the signal.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the signal has been raised.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The flag itself, for a signal handler to set.
impl From<Stop> for Arc<AtomicBool> {
    fn from(stop: Stop) -> Self {
        stop.0
    }
}
