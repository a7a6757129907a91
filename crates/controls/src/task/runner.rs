use std::fmt;

use quoridor_bot_api::{Registry, Stop};

use super::analysis::Analyser;
use super::{Answer, Done, Task, Work};

/// Does one [`Task`] after another, a step at a time. Keep one for as long as the screens are open:
/// its analyst then remembers what it has found, from one position to the next.
///
/// ```
/// # use quoridor_bot_api::Stop;
/// # use quoridor_controls::{Controls, Input, Screen, TaskRunner};
/// # let session = quoridor_session::Session::in_memory(quoridor_bots::registry(), &["hard"]);
/// let mut runner = TaskRunner::new(session.registry().clone());
/// let mut controls = Controls::new(session, 7).with_analysis(&Default::default());
///
/// runner.start(controls.task().expect("the position is to be analysed"));
/// while runner.is_busy() {
///     if let Some(done) = runner.step(&Stop::new()) {
///         controls.handle(Input::Done(done));
///     }
/// }
/// let Screen::Viewer(stage) = &controls.view().screen else { panic!("not the viewer") };
/// assert!(!stage.analysis().unwrap().suggestions.is_empty());
/// ```
pub struct TaskRunner {
    registry: Registry,
    task: Option<Task>,
    analyser: Analyser,
}

impl TaskRunner {
    /// A runner with the bots of the session's registry, or of one like it.
    pub fn new(registry: Registry) -> Self {
        Self { registry, task: None, analyser: Analyser::default() }
    }

    /// Takes up a task, in place of any that is not finished.
    pub fn start(&mut self, task: Task) {
        self.task = Some(task);
        self.analyser.begin();
    }

    /// Whether the task has steps left.
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    /// Does the next step, and gives its result if it has one. If `stop` is raised, the step ends
    /// soon and without a result, and the task is dropped.
    pub fn step(&mut self, stop: &Stop) -> Option<Done> {
        let task = self.task.take()?;
        let registry = &self.registry;
        let answer = match &task.0 {
            Work::Turn(job) => {
                Answer::Turn(job.run_until(registry, stop).map_err(|why| why.to_string()))
            }
            Work::Review(job) => {
                Answer::Review(job.run_until(registry, stop).map_err(|why| why.to_string()))
            }
            Work::Analysis(job) => Answer::Analysis(self.analyser.step(job, registry, stop)),
            Work::Pause(_) => Answer::Pause,
        };
        if stop.is_raised() {
            return None;
        }
        let has_more_steps = matches!(&answer, Answer::Analysis(Ok(update)) if !update.is_last);
        if !has_more_steps {
            return Some(task.done(answer));
        }
        let is_live = matches!(&task.0, Work::Analysis(job) if job.is_live);
        let interim = is_live.then(|| task.done(answer));
        self.task = Some(task);
        interim
    }
}

impl fmt::Debug for TaskRunner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TaskRunner").field("task", &self.task).finish_non_exhaustive()
    }
}
