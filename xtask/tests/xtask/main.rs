//! The chores, and the files that they keep.

mod commands;
mod snapshots;
mod versions;
