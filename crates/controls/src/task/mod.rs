//! Slow work as plain data, and its results.

mod analysis;
mod runner;

use std::time::Duration;

use quoridor_bot_api::{Registry, Stop};
use quoridor_review as review;
use quoridor_session as session;
use serde::{Deserialize, Serialize};

pub(crate) use self::analysis::{AnalysisJob, AnalysisUpdate};
pub use self::runner::TaskRunner;

/// The least time before a bot's move is shown, so that it can be told from the one before it.
const BOT_PAUSE: Duration = Duration::from_millis(450);

/// Work that is too slow for the thread that draws, such as a bot's turn or a search for a review.
/// It is plain data.
///
/// After every input, compare [`Controls::task`](crate::Controls::task) with the task that is
/// running. If they differ, stop the old one and start the new one.
///
/// [`run`](Self::run) gives one result, at the end. A [`TaskRunner`] also gives those of an analysis
/// as it deepens.
///
/// ```
/// # use quoridor_controls::{Action, Controls, Input};
/// # let session = quoridor_session::Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// let mut controls = Controls::new(session, 7);
/// controls.handle(Input::Action(Action::Confirm)); // starts a game against Easy
/// if controls.task().is_none() {
///     controls.handle(Input::Typed("e2".into())); // the person opens
/// }
///
/// let task = controls.task().expect("it is the bot's turn");
/// let done = task.run(controls.session().registry());
/// controls.handle(Input::Done(done));
/// assert_eq!(controls.task(), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task(pub(crate) Work);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub(crate) enum Work {
    Turn(session::Job),
    Review(review::Job),
    Analysis(AnalysisJob),
    /// Nothing but the pause before a reply that is known already. The number tells it from the pause before.
    Pause(usize),
}

/// A result of a [`Task`], for [`Input::Done`](crate::Input::Done). A stale one is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Done {
    pub(crate) task: Box<Task>,
    pub(crate) answer: Answer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Answer {
    Turn(Result<session::Reply, String>),
    Review(Result<review::Reply, String>),
    Analysis(Result<AnalysisUpdate, String>),
    Pause,
}

impl Task {
    /// The least time from the task's start until its result is handed back, so that a person can
    /// follow the game.
    pub fn pause(&self) -> Duration {
        match &self.0 {
            Work::Review(_) => Duration::ZERO,
            Work::Analysis(job) if job.is_live => Duration::ZERO,
            Work::Turn(_) | Work::Analysis(_) | Work::Pause(_) => BOT_PAUSE,
        }
    }

    /// Whether a [`TaskRunner`] does it in steps of a fraction of a second. A frontend that cannot
    /// raise a stop signal, such as a browser's, can then wait for the step's end.
    pub fn has_short_steps(&self) -> bool {
        matches!(self.0, Work::Analysis(_) | Work::Pause(_))
    }

    /// Does the work, with the bots of the session's registry or of one like it.
    pub fn run(&self, registry: &Registry) -> Done {
        let mut runner = TaskRunner::new(registry.clone());
        runner.start(self.clone());
        let mut last = None;
        while runner.is_busy() {
            last = runner.step(&Stop::new());
        }
        last.unwrap_or_else(|| self.failed("it gave no result"))
    }

    /// The result for a task that could not be run, so that the person is told and can try again.
    pub fn failed(&self, reason: &str) -> Done {
        let reason = reason.to_owned();
        self.done(match self.0 {
            Work::Turn(_) => Answer::Turn(Err(reason)),
            Work::Review(_) => Answer::Review(Err(reason)),
            Work::Analysis(_) => Answer::Analysis(Err(reason)),
            Work::Pause(_) => Answer::Pause,
        })
    }

    fn done(&self, answer: Answer) -> Done {
        Done { task: Box::new(self.clone()), answer }
    }
}
