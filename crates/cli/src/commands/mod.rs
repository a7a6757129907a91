//! One module for each command, with its `Args` and its `run`.

pub(crate) mod analyses;
pub(crate) mod analyze;
pub(crate) mod backup;
pub(crate) mod completions;
pub(crate) mod engine;
pub(crate) mod explore;
pub(crate) mod export;
pub(crate) mod history;
pub(crate) mod import;
pub(crate) mod man;
pub(crate) mod moves;
pub(crate) mod online;
pub(crate) mod openings;
pub(crate) mod perft;
pub(crate) mod play;
pub(crate) mod puzzle;
pub(crate) mod rating;
pub(crate) mod repair;
pub(crate) mod replay;
pub(crate) mod restore;
pub(crate) mod review;
pub(crate) mod show;
pub(crate) mod stats;
