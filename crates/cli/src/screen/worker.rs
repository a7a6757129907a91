//! Runs the controls' task off the drawing thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Instant;

use quoridor_bot_api::{Registry, Stop};
use quoridor_controls::{Task, TaskId};

use super::events::Event;

pub(super) struct Worker {
    registry: Registry,
    sender: Sender<Event>,
    running: Option<(TaskId, Stop)>,
}

impl Worker {
    pub(super) fn new(registry: Registry, sender: Sender<Event>) -> Self {
        Self { registry, sender, running: None }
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
        let stop = Stop::new();
        let (registry, sender, stopped) =
            (self.registry.clone(), self.sender.clone(), stop.clone());
        thread::spawn(move || {
            let due = Instant::now() + task.pause();
            let Ok(done) = catch_unwind(AssertUnwindSafe(|| task.run_until(&registry, &stopped)))
            else {
                return sender.send(Event::Crash).ok();
            };
            thread::sleep(due.saturating_duration_since(Instant::now()));
            sender.send(Event::Done(done.filter(|_| !stopped.is_raised())?)).ok()
        });
        stop
    }
}
