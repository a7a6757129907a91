//! Bots as the command line names them.

use quoridor_bot_api::Bot;
use quoridor_bots::LEVELS;

use crate::failure::{Failure, Result};

pub(crate) const STRONGEST: &str = LEVELS[LEVELS.len() - 1];

/// The name that the registry knows, however it was typed.
pub(crate) fn name(typed: &str) -> String {
    typed.trim().to_lowercase()
}

pub(crate) fn create(typed: &str) -> Result<Box<dyn Bot>> {
    quoridor_bots::registry().create(&name(typed)).map_err(Failure::usage)
}
