use std::num::NonZero;
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::Error;

/// The threads to work on: those that were asked for, or else one for each core.
///
/// # Errors
/// Unless they are 1 to 1,024.
pub fn thread_count(wanted: Option<usize>) -> Result<usize, Error> {
    match wanted {
        None => Ok(thread::available_parallelism().map_or(1, NonZero::get)),
        Some(threads @ 1..=1024) => Ok(threads),
        Some(_) => Err(Error::Setting("threads are 1 to 1,024")),
    }
}

/// Does the jobs, with a thread for each worker. The first worker has the calling thread.
pub(crate) fn share<W: Send, J>(
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut W, J) + Sync,
) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let serve = |worker: &mut W| std::iter::from_fn(next).for_each(|job| work(worker, job));
    let [first, others @ ..] = workers else { return };
    thread::scope(|scope| {
        for worker in others {
            // If the system has no more threads, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, || serve(worker));
        }
        serve(first);
    });
}
