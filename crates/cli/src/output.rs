//! Standard output and standard error. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stdout};

use anstyle::{AnsiColor, Style};
pub(crate) use quoridor_text::count;
use quoridor_text::{excerpt, printable};
use serde::Serialize;

use crate::failure::{Failure, Result};

/// The most characters of someone's input that a message repeats.
const QUOTED_CHARS: usize = 100;

/// Writes a line to standard output, without its colours where they are not wanted.
pub(crate) fn line(text: impl Display) -> Result<()> {
    Ok(anstream::stdout().write_all(format!("{text}\n").as_bytes())?)
}

/// Writes a value to standard output as one line of JSON.
pub(crate) fn json(value: &impl Serialize) -> Result<()> {
    line(serde_json::to_string(value).map_err(Failure::data)?)
}

pub(crate) fn error(text: impl Display) {
    to_stderr("error", AnsiColor::Red.on_default().bold(), &text);
}

pub(crate) fn warning(text: impl Display) {
    to_stderr("warning", AnsiColor::Yellow.on_default().bold(), &text);
}

fn to_stderr(label: &str, style: Style, text: &dyn Display) {
    let text = printable(&text.to_string());
    // If standard error is gone too, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {text}");
}

/// Someone's input as a message quotes it.
pub(crate) fn quoted(text: &str) -> String {
    excerpt(text, QUOTED_CHARS)
}

/// Whether the terminal is known to have more than ASCII.
pub(crate) fn has_unicode() -> bool {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set).unwrap_or_default();
    cfg!(windows) || locale.to_lowercase().replace('-', "").contains("utf8")
}

/// Whether standard output is a terminal that can show lines and blocks.
pub(crate) fn is_unicode_terminal() -> bool {
    has_unicode() && stdout().is_terminal()
}
