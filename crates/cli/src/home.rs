//! Where the save lives, and the ways to open a session on it.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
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
    let mut session = session(store, bots).map_err(|why| {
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
    let session = session(DiskStore::read_only(&folder), bots)
        .map_err(|why| Failure::data(format_args!("in {}, {why}", folder.display())))?;
    warn_of_recovery(&session, &folder);
    Ok(session)
}

/// An empty session that leaves no trace.
pub(crate) fn in_memory(bots: &Bots) -> Session {
    equipped(Session::in_memory(bots.session_registry(), &[]), bots)
}

/// The session to play in if it can be had, or else one in memory. It says which.
pub(crate) fn open_if_free(bots: &Bots) -> (Session, bool) {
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

fn session(store: impl Store + 'static, bots: &Bots) -> std::result::Result<Session, LoadError> {
    Ok(equipped(Session::open(store, bots.session_registry(), &[])?, bots))
}

fn equipped(session: Session, bots: &Bots) -> Session {
    session.with_levels(bots.described_levels()).with_clock(SystemTime::now)
}

pub(crate) fn folder() -> Result<PathBuf> {
    if let Some(folder) = std::env::var_os("QUORIDOR_HOME").filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    let places = etcetera::base_strategy::choose_native_strategy().map_err(|why| {
        Failure::data(format_args!("{why}; set QUORIDOR_HOME to a folder, or {WITHOUT_SAVING}"))
    })?;
    Ok(places.data_dir().join("quoridor"))
}

fn warn_of_recovery(session: &Session, folder: &std::path::Path) {
    if let Some(recovery) = session.recovery() {
        output::warning(format_args!("in {}, {recovery}", folder.display()));
    }
}
