use std::time::{Duration, SystemTime};

use quoridor_bots::{levels, registry};
use quoridor_controls::{Controls, Input, Network, PressFilter, Request};
use quoridor_session::Session;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::frame::Frame;
use crate::json::{from_json, to_json};
use crate::storage::LocalStorage;

#[wasm_bindgen]
extern "C" {
    type Date;

    /// The milliseconds since 1970.
    #[wasm_bindgen(static_method_of = Date)]
    fn now() -> f64;

    #[wasm_bindgen(constructor)]
    fn new(milliseconds_since_1970: f64) -> Date;

    #[wasm_bindgen(method, js_name = getTimezoneOffset)]
    fn minutes_behind_utc(this: &Date) -> f64;

    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_with_entropy(bytes: &mut [u8]);
}

/// The screens of one tab.
#[wasm_bindgen]
#[derive(Debug)]
pub struct App {
    controls: Controls,
    filter: PressFilter,
    /// The bytes of the file that the last request was to save.
    file: Vec<u8>,
}

impl From<Controls> for App {
    fn from(controls: Controls) -> Self {
        Self { filter: PressFilter::new(controls.view()), controls, file: Vec::new() }
    }
}

#[wasm_bindgen]
impl App {
    /// Opens the start screen on the browser's storage. If that cannot be read it is left alone, and
    /// the game is played without saving. The first game gets `seed`. `address` is the page's own, where
    /// there may be a server for games with friends.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64, address: &str) -> Self {
        let open = |session: Session| {
            let now = || SystemTime::UNIX_EPOCH + duration(Date::now());
            Controls::new(session.with_levels(levels()).with_clock(now), seed)
        };
        let controls = match Session::open(LocalStorage, registry(), &[]) {
            Ok(session) => open(session),
            Err(why) => open(Session::in_memory(registry(), &[])).without_saving(&why.to_string()),
        };
        let network = address.parse().map(|server| Network::only(server, secret));
        let controls = network.into_iter().fold(controls, Controls::with_network);
        controls
            .with_time_zone(utc_offset_at)
            .with_files()
            .with_hidden_cursor()
            .with_dragging()
            .into()
    }

    /// Takes an [`Input`], and says whether it meant anything.
    ///
    /// # Errors
    /// If the JSON is not an input.
    pub fn handle(&mut self, input: &str) -> Result<bool, String> {
        Ok(self.controls.handle(from_json(input)?))
    }

    /// Takes a file of records or a backup, whose bytes would be slow to pass as JSON.
    pub fn open(&mut self, file: Vec<u8>) {
        self.controls.handle(Input::File(file));
    }

    /// Takes a result of a [`Thinker`](crate::Thinker).
    ///
    /// # Errors
    /// If the JSON is not a result.
    pub fn finish(&mut self, result: &str) -> Result<bool, String> {
        Ok(self.controls.handle(Input::Done(from_json(result)?)))
    }

    /// Tells the person that the running task broke down, and why.
    pub fn fail(&mut self, reason: &str) {
        if let Some(task) = self.controls.task() {
            self.controls.handle(Input::Done(task.failed(reason)));
        }
    }

    /// The [`Frame`] to show.
    ///
    /// # Errors
    /// If it cannot be written as JSON.
    pub fn frame(&self) -> Result<String, String> {
        to_json(&Frame::of(&self.controls)?)
    }

    /// The milliseconds until the next [tick](Input::Tick) is due, if any is.
    pub fn next_tick(&self) -> Option<u32> {
        self.controls.next_tick().map(|wait| wait.as_millis() as u32)
    }

    /// What the last input asks of the page, as a [`Request`] or null.
    ///
    /// # Errors
    /// If it cannot be written as JSON.
    pub fn request(&mut self) -> Result<String, String> {
        let mut request = self.controls.take_request();
        if let Some(Request::SaveFile { bytes, .. }) = &mut request {
            self.file = std::mem::take(bytes);
        }
        to_json(&request)
    }

    /// What the last input has brought about, as a [`Cue`](quoridor_controls::Cue) or null.
    ///
    /// # Errors
    /// If it cannot be written as JSON.
    pub fn cue(&mut self) -> Result<String, String> {
        to_json(&self.controls.take_cue())
    }

    /// The bytes of the file that the last request was to save.
    pub fn take_file(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.file)
    }

    /// The game on the screen as a record.
    pub fn record(&self) -> Option<String> {
        self.controls.record()
    }

    /// The game on the screen as the text after a URL's `#`.
    pub fn link(&self) -> Option<String> {
        self.controls.share_link()
    }

    /// What that link lacks of the record, as a sentence.
    pub fn link_omissions(&self) -> Option<String> {
        self.controls.link_omissions()
    }

    /// Notes that the view is on the screen from that time on, under the page's own `sheet` if any.
    #[expect(clippy::needless_pass_by_value, reason = "the bindings take no `Option<&str>`")]
    pub fn show(&mut self, sheet: Option<String>, milliseconds: f64) {
        self.filter.show(self.controls.view(), duration(milliseconds));
        self.filter.show_overlay(sheet.as_deref());
    }

    /// Says whether a [`Press`](quoridor_controls::Press) that was made at that time may act.
    ///
    /// # Errors
    /// If the JSON is not a press.
    pub fn accept(&mut self, press: &str, milliseconds: f64) -> Result<bool, String> {
        let press = from_json(press)?;
        Ok(self.filter.accept(press, duration(milliseconds)))
    }

    /// What is open now, to [`restore`](Self::restore) after a reload.
    ///
    /// # Errors
    /// If it cannot be written as JSON.
    pub fn bookmark(&self) -> Result<String, String> {
        to_json(&self.controls.bookmark())
    }

    /// Opens again what a bookmark holds. Says whether it is one that this version can read.
    pub fn restore(&mut self, bookmark: &str) -> bool {
        let Ok(bookmark) = from_json(bookmark) else { return false };
        self.controls.restore(bookmark);
        true
    }
}

fn secret() -> u128 {
    let mut bytes = [0; 16];
    fill_with_entropy(&mut bytes);
    u128::from_le_bytes(bytes)
}

/// How many seconds the browser's clocks were ahead of UTC at that time.
fn utc_offset_at(time: SystemTime) -> i32 {
    let since_1970 = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    (-60.0 * Date::new(since_1970.as_millis() as f64).minutes_behind_utc()) as i32
}

/// Converts the milliseconds in which JavaScript gives times.
fn duration(milliseconds: f64) -> Duration {
    Duration::from_millis(milliseconds as u64)
}
