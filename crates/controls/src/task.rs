use std::time::Duration;

use quoridor_bot_api::{Registry, Stop};
use quoridor_review as review;
use quoridor_session as session;
use serde::{Deserialize, Serialize};

/// Long enough to tell the bot's move from the one before it.
const BOT_PAUSE: Duration = Duration::from_millis(450);

/// Work that is too slow for the thread that draws, such as a bot's turn or a search for a review.
/// It is plain data.
///
/// After every input, compare [`Controls::task`](crate::Controls::task) with the task that is
/// running. If their [ids](Self::id) differ, stop the old one and start the new one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task(Work);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
enum Work {
    Turn(session::Job),
    Review(review::Job),
}

/// Tells one [`Task`] from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TaskId(Id);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Id {
    Turn(session::JobId),
    Review(review::JobId),
}

/// What came of a [`Task`], for [`Input::Done`](crate::Input::Done). A stale one is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Done {
    pub(crate) answer: Answer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Answer {
    Turn(session::JobId, Result<session::Reply, String>),
    Review(review::JobId, Result<review::Reply, String>),
}

impl Task {
    pub(crate) fn bot_turn(job: session::Job) -> Self {
        Self(Work::Turn(job))
    }

    pub(crate) fn review(job: review::Job) -> Self {
        Self(Work::Review(job))
    }

    /// Which task this is.
    pub fn id(&self) -> TaskId {
        TaskId(match &self.0 {
            Work::Turn(job) => Id::Turn(job.id()),
            Work::Review(job) => Id::Review(job.id()),
        })
    }

    /// The least time from the task's start until its result is handed back, so that a person can
    /// follow the game.
    pub fn pause(&self) -> Duration {
        match self.0 {
            Work::Turn(_) => BOT_PAUSE,
            Work::Review(_) => Duration::ZERO,
        }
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
        let answer = match &self.0 {
            Work::Turn(job) => Answer::Turn(job.id(), Err(reason.to_owned())),
            Work::Review(job) => Answer::Review(job.id(), Err(reason.to_owned())),
        };
        Done { answer }
    }

    fn work(&self, registry: &Registry, stop: &Stop) -> Done {
        let answer = match &self.0 {
            Work::Turn(job) => {
                Answer::Turn(job.id(), job.run_until(registry, stop).map_err(|why| why.to_string()))
            }
            Work::Review(job) => {
                let reply = job.run_until(registry, stop);
                Answer::Review(job.id(), reply.map_err(|why| why.to_string()))
            }
        };
        Done { answer }
    }
}

impl Done {
    pub(crate) fn id(&self) -> TaskId {
        TaskId(match self.answer {
            Answer::Turn(id, _) => Id::Turn(id),
            Answer::Review(id, _) => Id::Review(id),
        })
    }
}
