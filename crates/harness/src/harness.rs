//! What the commands know of the program that they are part of.

use std::path::PathBuf;

use quoridor_bot_api::{Level, Registry};
use quoridor_sim::Ladder;

use crate::output::Failure;

/// Builds the `quoridor` program of a git revision, and returns its path.
pub(crate) type BuildRevision = fn(&str) -> Result<PathBuf, Failure>;

/// Runs the commands over a registry of bots.
#[derive(Debug)]
pub struct Harness {
    /// How the program is called, for the commands that it suggests.
    pub(crate) program: String,
    pub(crate) registry: Registry,
    pub(crate) build_revision: Option<BuildRevision>,
    pub(crate) ladder: Option<Ladder>,
}

impl Harness {
    /// A harness for the bots of `registry`, the yardsticks and outside engines.
    pub fn new(program: &str, mut registry: Registry) -> Self {
        quoridor_sim::register_yardsticks(&mut registry);
        Self { program: program.into(), registry, build_revision: None, ladder: None }
    }

    /// Lets `rate` measure against the rival among those levels, if there is one.
    #[must_use]
    pub fn with_levels(self, levels: &[Level]) -> Self {
        let ladder =
            |level: &Level| Some(Ladder { bot: level.name().into(), elo: level.elo_range()? });
        Self { ladder: levels.iter().find_map(ladder), ..self }
    }

    /// Lets the commands take `BOT@REV`.
    #[must_use]
    pub fn with_revisions(self, build: BuildRevision) -> Self {
        Self { build_revision: Some(build), ..self }
    }
}
