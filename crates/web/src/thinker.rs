use quoridor_bot_api::Stop;
use quoridor_controls::TaskRunner;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{from_json, to_json};

/// What a worker holds: it does the tasks of frames, a step at a time.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Thinker(TaskRunner);

#[wasm_bindgen]
impl Thinker {
    /// A thinker without a task.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(TaskRunner::new(quoridor_bots::registry()))
    }

    /// Takes up a frame's task.
    ///
    /// # Errors
    /// If the JSON is not a task.
    pub fn start(&mut self, task: &str) -> Result<(), String> {
        self.0.start(from_json(task)?);
        Ok(())
    }

    /// Whether the task has steps left.
    #[wasm_bindgen(js_name = isBusy)]
    pub fn is_busy(&self) -> bool {
        self.0.is_busy()
    }

    /// Does the next step. It gives any result, for [`App::finish`](crate::App::finish).
    ///
    /// # Errors
    /// If the result cannot be written as JSON.
    pub fn step(&mut self) -> Result<Option<String>, String> {
        self.0.step(&Stop::new()).as_ref().map(to_json).transpose()
    }
}

impl Default for Thinker {
    fn default() -> Self {
        Self::new()
    }
}
