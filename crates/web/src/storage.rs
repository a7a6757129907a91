//! The browser's `localStorage` as a store. Unlike its databases it can be written before a move's
//! handler returns, so no reload comes between a move and its save.
//!
//! Another tab's write arrives a moment late, in Chromium even under a Web Lock. So two tabs can both
//! replace a save; the last wins, and the other then hears of it as of any change.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use quoridor_persistence::Store;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    type Exception;

    #[wasm_bindgen(method, getter)]
    fn name(this: &Exception) -> Option<String>;

    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = getItem)]
    fn get_item(key: &str) -> Result<Option<String>, Exception>;

    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = setItem)]
    fn set_item(key: &str, value: &str) -> Result<(), Exception>;
}

/// Keeps each name's bytes in Base64.
pub(crate) struct LocalStorage;

impl Store for LocalStorage {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        // Text that is not Base64 is a damaged save like any other, to be set aside.
        let decode = |text: String| BASE64_STANDARD.decode(&text).unwrap_or(text.into_bytes());
        Ok(get_item(&key(name))?.map(decode))
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        let unchanged = self.read(name)?.as_deref() == old;
        if unchanged {
            set_item(&key(name), &BASE64_STANDARD.encode(new))?;
        }
        Ok(unchanged)
    }
}

/// Other sites may share the origin, as they do on GitHub Pages.
fn key(name: &str) -> String {
    format!("quoridor/{name}")
}

impl From<Exception> for io::Error {
    fn from(exception: Exception) -> Self {
        Self::other(match exception.name().as_deref() {
            Some("QuotaExceededError") => "the browser's storage is full",
            _ => "the browser blocks storage",
        })
    }
}
