use std::time::Duration;

use quoridor_bots::{LEVELS, registry};
use quoridor_controls::{Controls, Input, PressFilter, Task, View};
use quoridor_session::Session;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::storage::LocalStorage;

/// The screens of one tab.
#[wasm_bindgen]
#[derive(Debug)]
pub struct App {
    controls: Controls,
    filter: PressFilter,
}

/// What the page needs after each input.
#[derive(Serialize)]
struct Frame<'a> {
    view: &'a View,
    errand: Option<Errand>,
    /// Whether closing the page now would lose something.
    unsaved: bool,
}

/// The task that should be running.
#[derive(Serialize)]
struct Errand {
    /// As text, since JavaScript would round its 64-bit numbers.
    task: String,
    /// In milliseconds.
    pause: u32,
}

impl From<Controls> for App {
    fn from(controls: Controls) -> Self {
        Self { filter: PressFilter::new(controls.view()), controls }
    }
}

#[wasm_bindgen]
impl App {
    /// Opens the start screen on the browser's storage. If that cannot be read it is left alone, and
    /// the game is played without saving. The first game gets `seed`.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64) -> Self {
        let controls = match Session::open(LocalStorage, registry(), LEVELS) {
            Ok(session) => Controls::new(session, seed),
            Err(why) => Controls::new(Session::in_memory(registry(), LEVELS), seed)
                .without_saving(&text(why)),
        };
        controls.into()
    }

    /// Takes an [`Input`], and says whether it meant anything.
    ///
    /// # Errors
    /// If the JSON is not an input.
    pub fn handle(&mut self, input: &str) -> Result<bool, String> {
        Ok(self.controls.handle(serde_json::from_str(input).map_err(text)?))
    }

    /// Takes a file of records, whose bytes would be slow to pass as JSON.
    pub fn open(&mut self, file: Vec<u8>) {
        self.controls.handle(Input::File(file));
    }

    /// Tells the person that the running task broke down, and why.
    pub fn fail(&mut self, reason: &str) {
        if let Some(task) = self.controls.task() {
            self.controls.handle(Input::Done(task.failed(reason)));
        }
    }

    /// The view, the task to run, and whether anything is unsaved.
    ///
    /// # Errors
    /// If they cannot be written as JSON.
    pub fn frame(&self) -> Result<String, String> {
        let errand = |task: Task| {
            json(&task).map(|text| Errand { task: text, pause: task.pause().as_millis() as u32 })
        };
        json(&Frame {
            view: self.controls.view(),
            errand: self.controls.task().map(errand).transpose()?,
            unsaved: self.controls.has_unsaved_work(),
        })
    }

    /// The game on the screen as a record.
    pub fn record(&self) -> Option<String> {
        self.controls.record()
    }

    /// The game on the screen as the text after a URL's `#`.
    pub fn link(&self) -> Option<String> {
        self.controls.share_link()
    }

    /// Notes that the view is on the screen from that time on, under the page's own `sheet` if any.
    #[expect(clippy::needless_pass_by_value, reason = "the bindings take no `Option<&str>`")]
    pub fn show(&mut self, sheet: Option<String>, milliseconds: f64) {
        self.filter.show(self.controls.view(), time(milliseconds));
        self.filter.show_overlay(sheet.as_deref());
    }

    /// Says whether a [`Press`](quoridor_controls::Press) that was made at that time may act.
    ///
    /// # Errors
    /// If the JSON is not a press.
    pub fn accept(&mut self, press: &str, milliseconds: f64) -> Result<bool, String> {
        let press = serde_json::from_str(press).map_err(text)?;
        Ok(self.filter.accept(press, time(milliseconds)))
    }

    /// What is open now, to [`restore`](Self::restore) after a reload.
    ///
    /// # Errors
    /// If it cannot be written as JSON.
    pub fn bookmark(&self) -> Result<String, String> {
        json(&self.controls.bookmark())
    }

    /// Opens again what a bookmark holds. Says whether it is one that this version can read.
    pub fn restore(&mut self, bookmark: &str) -> bool {
        let Ok(bookmark) = serde_json::from_str(bookmark) else { return false };
        self.controls.restore(bookmark);
        true
    }
}

/// Runs a frame's task, and gives the input that hands its result back.
///
/// # Errors
/// If the JSON is not a task.
#[wasm_bindgen]
pub fn work(task: &str) -> Result<String, String> {
    let task: Task = serde_json::from_str(task).map_err(text)?;
    json(&Input::Done(task.run(&registry())))
}

/// A time of the page's clock.
fn time(milliseconds: f64) -> Duration {
    Duration::from_millis(milliseconds as u64)
}

fn json(value: &impl Serialize) -> Result<String, String> {
    serde_json::to_string(value).map_err(text)
}

fn text(error: impl std::fmt::Display) -> String {
    error.to_string()
}
