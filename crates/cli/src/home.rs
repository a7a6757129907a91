//! Where the save lives, and the ways to open a session on it.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use quoridor_controls::TimeZone;
use quoridor_persistence::{DiskStore, LoadError, Store};
use quoridor_session::Session;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::output;

pub(crate) const TIME_ZONE: TimeZone =
    TimeZone(|time| chrono::DateTime::<chrono::Local>::from(time).offset().local_minus_utc());

/// The session to play in, or to change the game in. It holds the home's lock until it is dropped.
pub(crate) fn open(bots: &Bots) -> Result<Session> {
    let folder = folder()?;
    let store = DiskStore::open(&folder).map_err(Failure::data)?;
    let mut session = load_session(store, bots)
        .map_err(|why| Failure::data(format_args!("in {}, {why}", folder.display())))?;
    // This mends a damaged save, and brings an old one up to date. Otherwise it writes nothing.
    let _ = session.save();
    warn_of_recovery(&session, &folder);
    Ok(session)
}

/// A session to look at, even while a game runs. Nothing on the disk changes.
pub(crate) fn read(bots: &Bots) -> Result<Session> {
    open_beside_game(DiskStore::read_only, bots)
}

/// A session that keeps no game from starting in another window. It can change anything but the game
/// that is running there, and takes the lock only while it plays itself.
pub(crate) fn visit(bots: &Bots) -> Result<Session> {
    open_beside_game(DiskStore::guest, bots)
}

fn open_beside_game(store: fn(PathBuf) -> DiskStore, bots: &Bots) -> Result<Session> {
    let folder = folder()?;
    let session = load_session(store(folder.clone()), bots)
        .map_err(|why| Failure::data(format_args!("in {}, {why}", folder.display())))?;
    warn_of_recovery(&session, &folder);
    Ok(session)
}

/// An empty session that leaves no trace.
pub(crate) fn in_memory(bots: &Bots) -> Session {
    with_levels_and_clock(Session::in_memory(bots.session_registry(), &[]), bots)
}

/// The day of that time where this system is, or nothing if the time is not known.
pub(crate) fn date(time: Option<SystemTime>) -> String {
    time.map(|time| TIME_ZONE.date(time)).unwrap_or_default()
}

pub(crate) fn since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// A seed for a game that was given none.
pub(crate) fn fresh_seed() -> u64 {
    getrandom::u64().expect("the system has random numbers")
}

fn load_session(store: impl Store + 'static, bots: &Bots) -> Result<Session, LoadError> {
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
    let places = etcetera::base_strategy::choose_native_strategy()
        .map_err(|why| Failure::data(format_args!("{why}; set QUORIDOR_HOME to a folder")))?;
    Ok(places.data_dir().join("quoridor"))
}

fn warn_of_recovery(session: &Session, folder: &Path) {
    if let Some(recovery) = session.recovery() {
        output::warning(format_args!("in {}, {recovery}", folder.display()));
    }
}
