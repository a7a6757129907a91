//! The chores, and the files that they keep.

mod commands;
mod features;
mod layering;
mod snapshots;
mod versions;
