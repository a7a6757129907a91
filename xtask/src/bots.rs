//! The bots that matches can name here: ours, those of a revision, and `tunable`.

use std::path::PathBuf;

use quoridor_bot_api::{Bot, CreateError, Options};
use quoridor_engine::Expert;
use quoridor_engine::training::{self, Network};
use quoridor_harness::Harness;

use crate::revision;
use crate::tool::root;

pub(crate) fn harness() -> Harness {
    let mut registry = quoridor_bots::registry();
    registry.register("tunable", tunable);
    Harness::new("cargo xtask", registry)
        .with_levels(&quoridor_bots::levels())
        .with_revisions(|name| revision::build(&root(), name))
}

/// The Expert for those who work on it. Each constant of its search is an option, and `weights=FILE`
/// gives it another network.
fn tunable(options: &mut Options<'_>) -> Result<Box<dyn Bot>, CreateError> {
    let mut network = None;
    if let Some(path) = options.take::<PathBuf>("weights")? {
        let bytes = std::fs::read(path).map_err(|why| options.invalid("weights", why))?;
        network = Some(Network::from_bytes(&bytes).map_err(|why| options.invalid("weights", why))?);
    }
    Ok(Box::new(training::tunable(Expert::from_options(options)?, network)))
}
