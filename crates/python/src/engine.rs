//! Outside engines, which keep running between a `Bot`'s moves.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{mem, process};

use quoridor_bot_api::Bot;
use quoridor_protocol::OutsideEngines;

/// Whether that is the name of an outside engine.
pub(crate) fn is_engine(name: &str) -> bool {
    OutsideEngines::split(name).is_some()
}

/// The engines that wait for a move to make. There are several if threads have asked at once.
#[derive(Default)]
pub(crate) struct IdleEngines(Mutex<Started>);

#[derive(Default)]
struct Started {
    engines: Vec<Box<dyn Bot>>,
    /// The process that started them.
    owner: u32,
}

impl IdleEngines {
    pub(crate) fn take(&self, most: usize) -> Vec<Box<dyn Bot>> {
        let engines = &mut self.own().engines;
        engines.split_off(engines.len().saturating_sub(most))
    }

    pub(crate) fn add(&self, engines: Vec<Box<dyn Bot>>) {
        self.own().engines.extend(engines);
    }

    pub(crate) fn end(&self) {
        self.own().engines.clear();
    }

    /// A fork has its parent's engines without their threads. It must neither use nor end them.
    fn own(&self) -> MutexGuard<'_, Started> {
        let mut started = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if mem::replace(&mut started.owner, process::id()) != process::id() {
            mem::forget(mem::take(&mut started.engines));
        }
        started
    }
}

impl Drop for IdleEngines {
    fn drop(&mut self) {
        self.end();
    }
}
