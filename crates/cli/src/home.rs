//! Where the save lives, and the ways to open a session on it.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use quoridor_persistence::{DiskStore, LoadError, Store};
use quoridor_session::Session;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::output;

const WITHOUT_SAVING: &str = "`quoridor play --no-save` plays without saving";

/// The session to play in. It holds the home's lock until it is dropped.
pub(crate) fn open(bots: &Bots) -> Result<Session> {
    let folder = folder()?;
    let store = DiskStore::open(&folder)
        .map_err(|in_use| Failure::data(format_args!("{in_use}; {WITHOUT_SAVING}")))?;
    let mut session = load_session(store, bots).map_err(|why| {
        Failure::data(format_args!("in {}, {why}; {WITHOUT_SAVING}", folder.display()))
    })?;
    if session.recovery().is_some() {
        let _ = session.save();
    }
    warn_of_recovery(&session, &folder);
    Ok(session)
}

/// A session to look at, even while a game runs. Nothing on the disk changes.
pub(crate) fn read(bots: &Bots) -> Result<Session> {
    let folder = folder()?;
    let session = load_session(DiskStore::read_only(&folder), bots)
        .map_err(|why| Failure::data(format_args!("in {}, {why}", folder.display())))?;
    warn_of_recovery(&session, &folder);
    Ok(session)
}

/// An empty session that leaves no trace.
pub(crate) fn in_memory(bots: &Bots) -> Session {
    with_levels_and_clock(Session::in_memory(bots.session_registry(), &[]), bots)
}

/// The session on the disk and `true`, or, if that is locked or unreadable, an empty one in memory
/// and `false`.
pub(crate) fn open_or_in_memory(bots: &Bots) -> (Session, bool) {
    match open(bots) {
        Ok(session) => (session, true),
        Err(_) => (in_memory(bots), false),
    }
}

/// How many seconds this system's clocks are ahead of UTC.
pub(crate) fn utc_offset() -> i32 {
    chrono::Local::now().offset().local_minus_utc()
}

/// A seed for a game that was given none. The standard library keys its hashers from the system.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

fn load_session(
    store: impl Store + 'static,
    bots: &Bots,
) -> std::result::Result<Session, LoadError> {
    Ok(with_levels_and_clock(Session::open(store, bots.session_registry(), &[])?, bots))
}

fn with_levels_and_clock(session: Session, bots: &Bots) -> Session {
    session.with_levels(bots.levels()).with_clock(SystemTime::now)
}

/// The folder of the save: `QUORIDOR_HOME`, or else the system's place for a program's data.
pub(crate) fn folder() -> Result<PathBuf> {
    if let Some(folder) = std::env::var_os("QUORIDOR_HOME").filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    let places = etcetera::base_strategy::choose_native_strategy().map_err(|why| {
        Failure::data(format_args!("{why}; set QUORIDOR_HOME to a folder, or {WITHOUT_SAVING}"))
    })?;
    Ok(places.data_dir().join("quoridor"))
}

fn warn_of_recovery(session: &Session, folder: &Path) {
    if let Some(recovery) = session.recovery() {
        output::warning(format_args!("in {}, {recovery}", folder.display()));
    }
}
