//! `tracing`, when `RUST_LOG` asks for it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

use crate::{home, output};

/// Where the log goes in place of standard error, while a full screen is up.
static DIVERSION: Mutex<Option<Target>> = Mutex::new(None);

#[derive(Clone)]
enum Target {
    File(Arc<File>),
    Nowhere,
}

/// Keeps the log off the screen until it is dropped, and then says where it went.
pub(crate) struct DivertGuard(Option<PathBuf>);

pub(crate) fn to_stderr() {
    let Some(filter) = filter() else { return };
    let layer = tracing_subscriber::fmt::layer()
        .with_writer(writer)
        .with_span_events(FmtSpan::CLOSE)
        .log_internal_errors(false);
    // A program that embeds this one may have a subscriber of its own.
    let _ = tracing_subscriber::registry().with(layer).with(filter).try_init();
}

/// Sends the log to a file in the save's folder, while a full screen is up.
pub(crate) fn divert() -> DivertGuard {
    if LevelFilter::current() == LevelFilter::OFF {
        return DivertGuard(None);
    }
    match open_file() {
        Ok((path, file)) => {
            *diversion() = Some(Target::File(Arc::new(file)));
            DivertGuard(Some(path))
        }
        Err(why) => {
            output::warning(format_args!("no log is kept: {why}"));
            *diversion() = Some(Target::Nowhere);
            DivertGuard(None)
        }
    }
}

impl Drop for DivertGuard {
    fn drop(&mut self) {
        *diversion() = None;
        if let Some(path) = &self.0 {
            output::warning(format_args!("the log went to {}", path.display()));
        }
    }
}

fn open_file() -> io::Result<(PathBuf, File)> {
    let folder = home::folder().map_err(|_| io::Error::other("there is no folder for it"))?;
    fs::create_dir_all(&folder)?;
    let path = folder.join("quoridor.log");
    File::options().create(true).append(true).open(&path).map(|file| (path, file))
}

fn diversion() -> MutexGuard<'static, Option<Target>> {
    DIVERSION.lock().unwrap_or_else(PoisonError::into_inner)
}

fn writer() -> Box<dyn Write> {
    match diversion().clone() {
        Some(Target::File(file)) => Box::new(file),
        Some(Target::Nowhere) => Box::new(io::sink()),
        None => Box::new(io::stderr()),
    }
}

fn filter() -> Option<Targets> {
    let text = std::env::var("RUST_LOG").ok().filter(|text| !text.is_empty())?;
    text.parse().map_err(|why| output::warning(format_args!("RUST_LOG is ignored: {why}"))).ok()
}
