//! The bot `tunable`: the Expert for those who work on it. Each constant of its search is an
//! option, and `weights=FILE` gives it another network.

use std::path::PathBuf;

use quoridor_bot_api::{Bot, CreateError, Options};
use quoridor_engine::Expert;
use quoridor_engine::training::{self, Network};

pub(crate) fn create(options: &mut Options<'_>) -> Result<Box<dyn Bot>, CreateError> {
    let mut network = None;
    if let Some(path) = options.take::<PathBuf>("weights")? {
        let bytes = std::fs::read(path).map_err(|why| options.invalid("weights", why))?;
        network = Some(Network::from_bytes(&bytes).map_err(|why| options.invalid("weights", why))?);
    }
    Ok(Box::new(training::tunable(Expert::from_options(options)?, network)))
}
