//! The stored form of a profile, described in `docs/formats.md`.
//!
//! The order and the types of the serialised fields are the format. Loading replays each game through
//! the rules and checks the rest, so what comes from a store is as sound as anything else.

mod entry;
mod format_1;
mod format_2;
mod migration;
mod save;
mod update;
mod volume;
mod volumes;

pub(crate) use entry::Entry;
pub(crate) use migration::OldCounts;
pub(crate) use save::Save;
pub(crate) use update::update;
pub(crate) use volume::{Condition, Volume};
pub(crate) use volumes::{Edit, Series, Volumes};

/// The version of all that is written.
pub(crate) const FORMAT: u32 = 3;
