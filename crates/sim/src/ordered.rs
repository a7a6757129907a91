//! Numbered jobs done on many threads and folded in order, in bounded memory.
//!
//! No thread is set aside for folding: the worker that finishes the oldest batch folds it, with
//! every later batch that was waiting for it.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::Error;

/// A worker takes as many jobs at a time as it does in about this long, up to `MAX_BATCH`.
const BATCH_TIME: Duration = Duration::from_millis(2);
const MAX_BATCH: u64 = 64;

/// How many jobs each worker may be ahead of the fold.
const LEAD_PER_WORKER: u64 = 4 * MAX_BATCH;

const MAX_THREADS: usize = 1024;

/// The threads to work on: those that were asked for, or else one for each core.
pub(crate) fn thread_count(wanted: Option<usize>) -> Result<usize, Error> {
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let threads = wanted.unwrap_or_else(|| cores().min(MAX_THREADS));
    if !(1..=MAX_THREADS).contains(&threads) {
        let reason = format!("a run takes 1 to {MAX_THREADS} threads, not {threads}");
        return Err(Error::Settings(reason));
    }
    Ok(threads)
}

/// Does `jobs` on one thread per worker (the first on this one) and gives the results to `fold` in
/// order, a batch at a time.
///
/// All ends early when `fold` breaks, `work` returns `None`, or either fails. The flag given to
/// `work` is then set, so that a long job can give up.
pub(crate) fn fold_in_order<W: Send, T: Send>(
    workers: Vec<W>,
    jobs: Range<u64>,
    work: impl Fn(&mut W, u64, &AtomicBool) -> Result<Option<T>, Error> + Sync,
    fold: impl FnMut(Vec<T>) -> Result<ControlFlow<()>, Error> + Send,
) -> Result<(), Error> {
    let queue = Queue {
        lead: LEAD_PER_WORKER * workers.len() as u64,
        halted: AtomicBool::new(false),
        moved: Condvar::new(),
        state: Mutex::new(State { folded: jobs.start, jobs, early: BTreeMap::new(), fold }),
    };
    let serve = |worker| queue.serve(worker, &work);
    thread::scope(|scope| {
        let mut workers = workers.into_iter();
        let first = workers.next();
        let start = |worker| thread::Builder::new().spawn_scoped(scope, || serve(worker));
        let halt = HaltOnDrop(&queue);
        let others = workers.map(start).collect::<Result<Vec<_>, _>>();
        let others = others.map_err(|why| Error::no_thread(&why))?;
        std::mem::forget(halt);
        let result = first.map_or(Ok(()), serve);
        let joined = others.into_iter().map(thread::ScopedJoinHandle::join);
        joined.fold(result, |result, other| {
            result.and(other.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

struct Queue<T, F> {
    lead: u64,
    halted: AtomicBool,
    /// Signalled when the fold advances or everything halts.
    moved: Condvar,
    state: Mutex<State<T, F>>,
}

struct State<T, F> {
    /// The jobs that no worker has taken.
    jobs: Range<u64>,
    /// The first job that has not been folded.
    folded: u64,
    /// Batches that wait for an earlier one, by their first job.
    early: BTreeMap<u64, Vec<T>>,
    fold: F,
}

impl<T, F> Queue<T, F> {
    fn lock(&self) -> MutexGuard<'_, State<T, F>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_halted(&self) -> bool {
        self.halted.load(Ordering::Relaxed)
    }
}

impl<T, F: FnMut(Vec<T>) -> Result<ControlFlow<()>, Error>> Queue<T, F> {
    fn serve<W>(
        &self,
        mut worker: W,
        work: impl Fn(&mut W, u64, &AtomicBool) -> Result<Option<T>, Error>,
    ) -> Result<(), Error> {
        let halt = HaltOnDrop(self);
        let mut size = 1;
        while let Some(jobs) = self.take(size) {
            let began = Instant::now();
            let mut batch = Vec::with_capacity(size as usize);
            for job in jobs.clone() {
                let Some(result) = work(&mut worker, job, &self.halted)? else { return Ok(()) };
                batch.push(result);
            }
            size = if began.elapsed() < BATCH_TIME { size * 2 } else { size / 2 };
            size = size.clamp(1, MAX_BATCH);
            self.deliver(jobs.start, batch)?;
        }
        // Running out of jobs is the one way out that lets the other workers finish theirs.
        std::mem::forget(halt);
        Ok(())
    }

    fn take(&self, size: u64) -> Option<Range<u64>> {
        let too_far_ahead = |state: &mut State<T, F>| {
            !self.is_halted() && state.jobs.start - state.folded >= self.lead
        };
        let waited = self.moved.wait_while(self.lock(), too_far_ahead);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        let taken = state.jobs.start..state.jobs.end.min(state.jobs.start + size);
        state.jobs.start = taken.end;
        (!self.is_halted() && !taken.is_empty()).then_some(taken)
    }

    fn deliver(&self, first: u64, batch: Vec<T>) -> Result<(), Error> {
        let state = &mut *self.lock();
        state.early.insert(first, batch);
        while !self.is_halted()
            && let Some(batch) = state.early.remove(&state.folded)
        {
            let end = state.folded + batch.len() as u64;
            if (state.fold)(batch)?.is_break() {
                self.halted.store(true, Ordering::Relaxed);
            }
            state.folded = end;
        }
        self.moved.notify_all();
        Ok(())
    }
}

/// Releases the other workers when one leaves early, even by a panic.
struct HaltOnDrop<'a, T, F>(&'a Queue<T, F>);

impl<T, F> Drop for HaltOnDrop<'_, T, F> {
    fn drop(&mut self) {
        let _no_one_is_about_to_wait = self.0.lock();
        self.0.halted.store(true, Ordering::Relaxed);
        self.0.moved.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;

    const GO_ON: Result<ControlFlow<()>, Error> = Ok(ControlFlow::Continue(()));

    #[test]
    fn a_slow_job_keeps_the_order_and_holds_the_others_back() {
        let (folded, mut seen) = (AtomicU64::new(7), Vec::new());
        let work = |(): &mut (), job: u64, _: &AtomicBool| {
            assert!(job - folded.load(Ordering::SeqCst) < 4 * LEAD_PER_WORKER + MAX_BATCH);
            if job % 3000 == 7 {
                thread::sleep(Duration::from_millis(20));
            }
            Ok(Some(job))
        };
        let fold = |batch: Vec<u64>| {
            folded.fetch_add(batch.len() as u64, Ordering::SeqCst);
            seen.extend(batch);
            GO_ON
        };
        fold_in_order(vec![(); 4], 7..10_000, work, fold).unwrap();
        assert!(seen.into_iter().eq(7..10_000));
    }

    #[test]
    fn nothing_is_folded_after_a_break() {
        let mut batches = 0;
        let fold = |_| {
            batches += 1;
            if batches < 5 { GO_ON } else { Ok(ControlFlow::Break(())) }
        };
        fold_in_order(vec![(); 3], 0..u64::MAX, |(), job, _| Ok(Some(job)), fold).unwrap();
        assert_eq!(batches, 5);
    }

    #[test]
    fn a_failure_ends_every_worker() {
        let work = |(): &mut (), job, _: &AtomicBool| match job {
            500 => Err(Error::Settings("job 500".into())),
            _ => Ok(Some(job)),
        };
        let failed = fold_in_order(vec![(); 3], 0..u64::MAX, work, |_| GO_ON);
        assert_eq!(failed.unwrap_err().to_string(), "job 500");
    }

    #[test]
    #[should_panic(expected = "in the fold")]
    fn a_panic_ends_every_worker() {
        let fold = |_| panic!("in the fold");
        let _ = fold_in_order(vec![(); 3], 0..u64::MAX, |(), job, _| Ok(Some(job)), fold);
    }
}
