//! Runs the controls' task off the drawing thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use quoridor_bot_api::{Registry, Stop};
use quoridor_controls::{Task, TaskRunner};

use super::events::Event;

pub(super) struct Worker {
    registry: Registry,
    /// The runner that is kept from task to task, so that the analyst keeps its hash table.
    analysis_runner: Arc<Mutex<TaskRunner>>,
    sender: Sender<Event>,
    running: Option<(Task, Stop)>,
}

impl Worker {
    pub(super) fn new(registry: Registry, sender: Sender<Event>) -> Self {
        Self { analysis_runner: shared_runner(&registry), registry, sender, running: None }
    }

    /// Makes `task` the one that runs. Any other is told to stop, and is not waited for.
    pub(super) fn set_task(&mut self, task: Option<Task>) {
        if task.as_ref() == self.running.as_ref().map(|(task, _)| task) {
            return;
        }
        if let Some((_, stop)) = self.running.take() {
            stop.raise();
        }
        self.running = task.map(|task| (task.clone(), self.start(task)));
    }

    fn start(&self, task: Task) -> Stop {
        // A bot that is slow to stop must not hold up the next task, so it gets a runner of its own.
        let runner = if task.has_short_steps() {
            self.analysis_runner.clone()
        } else {
            shared_runner(&self.registry)
        };
        let stop = Stop::new();
        let sender = self.sender.clone();
        let thread_stop = stop.clone();
        thread::spawn(move || {
            let mut runner = runner.lock().unwrap_or_else(PoisonError::into_inner);
            let work = AssertUnwindSafe(|| run(task, &mut runner, &thread_stop, &sender));
            if catch_unwind(work).is_err() {
                _ = sender.send(Event::Crash);
            }
        });
        stop
    }
}

fn shared_runner(registry: &Registry) -> Arc<Mutex<TaskRunner>> {
    Arc::new(Mutex::new(TaskRunner::new(registry.clone())))
}

fn run(task: Task, runner: &mut TaskRunner, stop: &Stop, sender: &Sender<Event>) {
    let due = Instant::now() + task.pause();
    runner.start(task);
    while runner.is_busy() && !stop.is_raised() {
        let Some(done) = runner.step(stop) else { continue };
        thread::sleep(due.saturating_duration_since(Instant::now()));
        if stop.is_raised() || sender.send(Event::Done(done)).is_err() {
            return;
        }
    }
}
