//! Numbered jobs done on many threads and folded in order, in bounded memory.
//!
//! The calling thread queues batches of jobs, each with a channel of its own for the reply, and
//! reads those channels in the order in which it queued them. A single worker needs none of that,
//! and works on the calling thread.
//!
//! Rayon would have to stop the workers for each fold, which makes quick games take a fifth longer.

use std::collections::VecDeque;
use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::Error;

/// A batch has as many jobs as take about this long, up to `MAX_BATCH`.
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

/// Does `jobs` on one thread per worker, and gives the results to `fold` on this thread: in order,
/// a batch at a time.
///
/// Everything ends early when `fold` breaks, `work` returns `None`, or either fails or panics. The
/// flag given to `work` is then set, so that a long job can give up.
pub(crate) fn fold_in_order<W: Send, T: Send>(
    mut workers: Vec<W>,
    mut jobs: Range<u64>,
    work: impl Fn(&mut W, u64, &AtomicBool) -> Result<Option<T>, Error> + Sync,
    mut fold: impl FnMut(Vec<T>) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error> {
    let [worker] = workers.as_mut_slice() else {
        return fold_on_many_threads(workers, jobs, work, fold);
    };
    let halted = AtomicBool::new(false);
    let mut size = 1;
    while !jobs.is_empty() {
        let next_jobs = take_jobs(&mut jobs, size);
        let Some(batch) = do_batch(worker, next_jobs, &work, &halted)? else { break };
        size = batch.next_size;
        if fold(batch.results)?.is_break() {
            break;
        }
    }
    Ok(())
}

fn fold_on_many_threads<W: Send, T: Send>(
    workers: Vec<W>,
    jobs: Range<u64>,
    work: impl Fn(&mut W, u64, &AtomicBool) -> Result<Option<T>, Error> + Sync,
    fold: impl FnMut(Vec<T>) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error> {
    let max_lead = LEAD_PER_WORKER * workers.len() as u64;
    let halted = AtomicBool::new(false);
    let (requests, queue) = mpsc::channel();
    let queue = Mutex::new(queue);
    thread::scope(|scope| {
        // Dropping these two ends the workers, however this closure is left.
        let requests = requests;
        let halt = HaltOnDrop(&halted);

        let mut threads = Vec::new();
        for worker in workers {
            let serve = || serve_requests(worker, &queue, &work, &halted);
            let spawned = thread::Builder::new().spawn_scoped(scope, serve);
            threads.push(spawned.map_err(|why| Error::no_thread(&why))?);
        }
        let mut result = request_and_fold(jobs, max_lead, &requests, fold);

        drop(halt);
        drop(requests);
        for thread in threads {
            result = result.and(thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        result
    })
}

/// Jobs for a worker. One that gives up on them drops `reply` unused.
struct Request<T> {
    jobs: Range<u64>,
    reply: SyncSender<Batch<T>>,
}

/// The results of consecutive jobs.
struct Batch<T> {
    results: Vec<T>,
    /// How many jobs the next batch should have, judging by the time that this one took.
    next_size: u64,
}

/// Keeps about `max_lead` jobs requested, and folds the replies until one is missing.
fn request_and_fold<T>(
    mut jobs: Range<u64>,
    max_lead: u64,
    requests: &Sender<Request<T>>,
    mut fold: impl FnMut(Vec<T>) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error> {
    let mut replies = VecDeque::new();
    let mut first_unfolded = jobs.start;
    let mut size = 1;
    loop {
        while !jobs.is_empty() && jobs.start - first_unfolded < max_lead {
            let (reply, receiver) = mpsc::sync_channel(1);
            // This cannot fail, since the queue outlives the workers.
            _ = requests.send(Request { jobs: take_jobs(&mut jobs, size), reply });
            replies.push_back(receiver);
        }
        let Some(oldest) = replies.pop_front() else { return Ok(()) };
        let Ok(batch) = oldest.recv() else { return Ok(()) };
        first_unfolded += batch.results.len() as u64;
        size = batch.next_size;
        if fold(batch.results)?.is_break() {
            return Ok(());
        }
    }
}

/// A worker's thread. It leaves only when the queue is closed or by dropping a request, so the fold
/// never waits for a request that nobody will take.
fn serve_requests<W, T>(
    mut worker: W,
    queue: &Mutex<Receiver<Request<T>>>,
    work: &impl Fn(&mut W, u64, &AtomicBool) -> Result<Option<T>, Error>,
    halted: &AtomicBool,
) -> Result<(), Error> {
    let _halt = HaltOnDrop(halted);
    loop {
        let request = queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
        let Ok(Request { jobs, reply }) = request else { return Ok(()) };
        let Some(batch) = do_batch(&mut worker, jobs, work, halted)? else { return Ok(()) };
        // The fold may have ended meanwhile.
        _ = reply.send(batch);
    }
}

/// Removes the first `count` jobs, or as many as are left.
fn take_jobs(jobs: &mut Range<u64>, count: u64) -> Range<u64> {
    let taken = jobs.start..jobs.end.min(jobs.start.saturating_add(count));
    jobs.start = taken.end;
    taken
}

/// Does the jobs, unless `work` gives up or `halted` is set.
fn do_batch<W, T>(
    worker: &mut W,
    jobs: Range<u64>,
    work: &impl Fn(&mut W, u64, &AtomicBool) -> Result<Option<T>, Error>,
    halted: &AtomicBool,
) -> Result<Option<Batch<T>>, Error> {
    let began = Instant::now();
    let size = jobs.end - jobs.start;
    let mut results = Vec::with_capacity(size as usize);
    for job in jobs {
        if halted.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let Some(result) = work(worker, job, halted)? else { return Ok(None) };
        results.push(result);
    }
    let next_size = if began.elapsed() < BATCH_TIME { size * 2 } else { size / 2 };
    Ok(Some(Batch { results, next_size: next_size.clamp(1, MAX_BATCH) }))
}

/// Tells the workers to give up when any thread leaves, even by a panic.
struct HaltOnDrop<'a>(&'a AtomicBool);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;

    const GO_ON: Result<ControlFlow<()>, Error> = Ok(ControlFlow::Continue(()));

    #[test]
    fn a_slow_job_keeps_the_order_and_holds_the_others_back() {
        let folded = AtomicU64::new(7);
        let mut seen = Vec::new();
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
    fn a_single_worker_stays_on_this_thread() {
        let caller = thread::current().id();
        let work = |(): &mut (), job, _: &AtomicBool| {
            assert_eq!(thread::current().id(), caller);
            Ok(Some(job))
        };
        let mut seen = Vec::new();
        let fold = |batch| {
            seen.extend(batch);
            GO_ON
        };
        fold_in_order(vec![()], 7..1000, work, fold).unwrap();
        assert!(seen.into_iter().eq(7..1000));
    }

    #[test]
    fn a_long_job_is_told_when_a_later_one_fails() {
        let work = |(): &mut (), job, halted: &AtomicBool| -> Result<Option<()>, Error> {
            if job > 0 {
                return Err(Error::Settings("a later job".into()));
            }
            while !halted.load(Ordering::Relaxed) {
                thread::yield_now();
            }
            Ok(None)
        };
        let failed = fold_in_order(vec![(); 2], 0..100, work, |_| GO_ON);
        assert_eq!(failed.unwrap_err().to_string(), "a later job");
    }

    #[test]
    #[should_panic(expected = "in a job")]
    fn a_panic_in_a_job_reaches_the_caller() {
        let work = |(): &mut (), job, _: &AtomicBool| {
            assert!(job != 500, "in a job");
            Ok(Some(job))
        };
        let _ = fold_in_order(vec![(); 3], 0..u64::MAX, work, |_| GO_ON);
    }

    #[test]
    #[should_panic(expected = "in the fold")]
    fn a_panic_ends_every_worker() {
        let fold = |_| panic!("in the fold");
        let _ = fold_in_order(vec![(); 3], 0..u64::MAX, |(), job, _| Ok(Some(job)), fold);
    }
}
