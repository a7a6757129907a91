//! What the page needs after each input.

use quoridor_controls::{Call, Controls, Task, View};
use serde::Serialize;

use crate::json::to_json;

/// The view, and what else the page has to keep up with.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "bindgen", derive(ts_rs::TS))]
pub struct Frame {
    view: View,
    task: Option<WorkerTask>,
    /// The calls to a server that should be under way.
    calls: Vec<Call>,
    /// In a game with a friend, what follows the `#` of its link.
    online_game: Option<String>,
    /// Whether the person is to move in a game with a friend.
    is_own_turn: bool,
    /// Whether closing the page now would lose something.
    unsaved: bool,
    /// Whether the profile has a game, in progress or finished.
    has_game: bool,
}

/// The task that should be running.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "bindgen", derive(ts_rs::TS))]
struct WorkerTask {
    /// The task as text, since JavaScript would round its 64-bit numbers.
    json: String,
    /// The least milliseconds before its result is shown.
    pause: u32,
    /// Whether the worker soon reads its messages again, and so need not be ended to stop it.
    has_short_steps: bool,
}

impl Frame {
    pub(crate) fn of(controls: &Controls) -> Result<Self, String> {
        let for_worker = |task: Task| {
            to_json(&task).map(|json| WorkerTask {
                json,
                pause: task.pause().as_millis() as u32,
                has_short_steps: task.has_short_steps(),
            })
        };
        Ok(Self {
            view: controls.view().clone(),
            task: controls.task().map(for_worker).transpose()?,
            calls: controls.calls(),
            online_game: controls.online().and_then(|client| Some(client.link()?.fragment())),
            is_own_turn: matches!(controls.online(), Some(client) if client.may_move()),
            unsaved: controls.has_unsaved_work(),
            has_game: controls.session().latest().is_some(),
        })
    }
}
