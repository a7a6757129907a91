use std::time::Duration;

use quoridor_bot_api::{Registry, Stop};
use quoridor_session::{Job, JobId, Reply};
use serde::{Deserialize, Serialize};

/// Long enough to tell the bot's move from the one before it.
const BOT_PAUSE: Duration = Duration::from_millis(450);

/// Work that is too slow for the thread that draws, such as a bot's turn. It is plain data.
///
/// After every input, compare [`Controls::task`](crate::Controls::task) with the task that is
/// running. If their [ids](Self::id) differ, stop the old one and start the new one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task(Job);

/// Tells one [`Task`] from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TaskId(JobId);

/// What came of a [`Task`], for [`Input::Done`](crate::Input::Done). A stale one is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Done {
    job: JobId,
    pub(crate) reply: Result<Reply, String>,
}

impl Task {
    pub(crate) fn bot_turn(job: Job) -> Self {
        Self(job)
    }

    /// Which task this is.
    pub fn id(&self) -> TaskId {
        TaskId(self.0.id())
    }

    /// The least time from the task's start until its result is handed back, so that a person can
    /// follow the game.
    pub fn pause(&self) -> Duration {
        BOT_PAUSE
    }

    /// Does the work, with the bots of the session's registry or of one like it.
    pub fn run(&self, registry: &Registry) -> Done {
        self.work(registry, &Stop::new())
    }

    /// Does the work, or gives `None` soon after `stop` is raised.
    pub fn run_until(&self, registry: &Registry, stop: &Stop) -> Option<Done> {
        Some(self.work(registry, stop)).filter(|_| !stop.is_raised())
    }

    /// The result for a task that could not be run, so that the person is told and can try again.
    pub fn failed(&self, reason: &str) -> Done {
        Done { job: self.0.id(), reply: Err(reason.to_owned()) }
    }

    fn work(&self, registry: &Registry, stop: &Stop) -> Done {
        let reply = self.0.run_until(registry, stop).map_err(|why| why.to_string());
        Done { job: self.0.id(), reply }
    }
}

impl Done {
    pub(crate) fn id(&self) -> TaskId {
        TaskId(self.job)
    }
}
