//! The deepest iteration that any thread has finished.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::root::RootMove;

#[derive(Default)]
pub(super) struct Deepest {
    /// A copy of the depth, to look at without the lock.
    depth: AtomicU32,
    iteration: Mutex<(u32, Vec<RootMove>)>,
}

impl Deepest {
    #[inline]
    pub(super) fn depth(&self) -> u32 {
        self.depth.load(Relaxed)
    }

    /// Its depth and best moves, if it is deeper than that.
    pub(super) fn beyond(&self, depth: u32) -> Option<(u32, Vec<RootMove>)> {
        (self.depth() > depth)
            .then(|| self.iteration.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    pub(super) fn offer(&self, depth: u32, best: &[RootMove]) {
        let mut iteration = self.iteration.lock().unwrap_or_else(PoisonError::into_inner);
        if depth > iteration.0 {
            *iteration = (depth, best.to_vec());
            self.depth.store(depth, Relaxed);
        }
    }
}
