use std::hash::Hasher;

use fnv::FnvHasher;
use quoridor_bot_api::{ChooseError, Limits, Registry, Stop};
use quoridor_rules::{Game, Position};
use serde::{Deserialize, Serialize};

use crate::ReviewError;
use crate::opinion::Opinion;

/// Every search gets the same seed, so that a review repeats.
const SEED: u64 = 0;

/// One search for a [`Review`](crate::Review), as plain data: run it in place, on a thread or in
/// another process. Its serialised form may change between versions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    pub(crate) bot: String,
    pub(crate) position: Position,
    pub(crate) nodes: u64,
}

/// Identifies a [`Job`]. Jobs with the same bot, position and nodes have the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct JobId(u64);

/// The answer to a [`Job`], for [`Review::accept`](crate::Review::accept).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    pub(crate) id: JobId,
    pub(crate) opinion: Opinion,
}

impl Job {
    /// Which job this is.
    pub fn id(&self) -> JobId {
        let mut hasher = FnvHasher::default();
        hasher.write(format!("{} {} {}", self.bot, self.position, self.nodes).as_bytes());
        JobId(hasher.finish())
    }

    /// Lets the bot think.
    ///
    /// # Errors
    /// If the registry has no such bot, or the bot breaks down or gives no score.
    pub fn run(&self, registry: &Registry) -> Result<Reply, ReviewError> {
        self.run_until(registry, &Stop::new())
    }

    /// Lets the bot think, unless `stop` is raised first.
    ///
    /// # Errors
    /// If the registry has no such bot, the bot breaks down or gives no score, or `stop` is raised.
    /// A stopped job gives no reply, since a hurried score would blame the wrong moves.
    pub fn run_until(&self, registry: &Registry, stop: &Stop) -> Result<Reply, ReviewError> {
        let Self { position, nodes, .. } = *self;
        // The bot is not told the earlier moves. It might score a repetition as a draw, which the
        // rules do not.
        let game = Game::new(position);
        let mut bot = registry.create(&self.bot).map_err(ChooseError::from)?;
        // Only some bots have an opening tree.
        let _ = bot.set_option("Openings", "true");
        let report = bot.choose_afresh(&game, SEED, Limits::new().with_nodes(nodes), stop)?;
        Ok(Reply { id: self.id(), opinion: Opinion::new(&report, &position, &self.bot)? })
    }
}
