//! Runs the controls' task off the drawing thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use quoridor_bot_api::{Registry, Stop};
use quoridor_controls::{Task, TaskId, TaskRunner};

use super::events::Event;

pub(super) struct Worker {
    registry: Registry,
    /// It lives on between positions, with all that its analyst has found.
    analyser: Arc<Mutex<TaskRunner>>,
    sender: Sender<Event>,
    running: Option<(TaskId, Stop)>,
}

impl Worker {
    pub(super) fn new(registry: Registry, sender: Sender<Event>) -> Self {
        Self { analyser: shared_runner(&registry), registry, sender, running: None }
    }

    /// Stops any task but that one, without waiting for it, and starts that one unless it runs.
    pub(super) fn keep_up_with(&mut self, task: Option<Task>) {
        if task.as_ref().map(Task::id) == self.running.as_ref().map(|(id, _)| *id) {
            return;
        }
        if let Some((_, stop)) = self.running.take() {
            stop.raise();
        }
        self.running = task.map(|task| (task.id(), self.start(task)));
    }

    fn start(&self, task: Task) -> Stop {
        // A bot that is slow to stop must not hold up the next task, so it gets a runner of its own.
        let runner = if task.has_short_steps() {
            self.analyser.clone()
        } else {
            shared_runner(&self.registry)
        };
        let stop = Stop::new();
        let (sender, stopped) = (self.sender.clone(), stop.clone());
        thread::spawn(move || {
            let mut runner = runner.lock().unwrap_or_else(PoisonError::into_inner);
            if catch_unwind(AssertUnwindSafe(|| run(task, &mut runner, &stopped, &sender))).is_err()
            {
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
