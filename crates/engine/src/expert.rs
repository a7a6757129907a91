use std::fmt;
use std::num::{NonZeroU32, NonZeroU64};
use std::sync::Arc;
use std::time::Duration;

use quoridor_bot_api::{Bot, BotError, Context, CreateError, Limits, Options, Report};
use quoridor_rules::PlayerCount;

use crate::budget::Budget;
use crate::network::Network;
use crate::search::{Memory, Search, winning_step};
use crate::written::Written;
use crate::{four, score};

/// The nodes searched when nobody sets a limit.
const DEFAULT_NODES: u64 = 700_000;

/// The largest hash table, in megabytes.
const MAX_HASH: usize = 1024;

/// The engine as a [`Bot`].
///
/// It stops at the first limit of its own or of the context. With none at all it searches a fixed
/// number of nodes, about a second's worth. Its hash table lasts from one move to the next until
/// [`Bot::new_game`].
pub struct Expert {
    limits: Limits,
    megabytes: usize,
    /// Made for the first search, so that an Expert costs nothing until it plays.
    memory: Option<Memory>,
    /// `None` only in training, whose first games use the written evaluation.
    pub(crate) network: Option<Arc<Network>>,
}

impl Expert {
    /// An Expert without limits of its own, and with a hash table of 16 MB.
    pub fn new() -> Self {
        let network = Some(Network::built_in());
        Self { limits: Limits::new(), megabytes: 16, memory: None, network }
    }

    /// An Expert from the options of a [`Registry`](quoridor_bot_api::Registry): the limits
    /// `nodes`, `depth` and `ms`, and `hash` in megabytes.
    ///
    /// # Errors
    /// If a value is not a whole number from 1, or the table would be too large.
    pub fn from_options(options: &mut Options<'_>) -> Result<Self, CreateError> {
        let mut expert = Self::new();
        if let Some(nodes) = options.take::<NonZeroU64>("nodes")? {
            expert.limits = expert.limits.with_nodes(nodes.get());
        }
        if let Some(depth) = options.take::<NonZeroU32>("depth")? {
            expert.limits = expert.limits.with_depth(depth.get());
        }
        if let Some(ms) = options.take::<NonZeroU64>("ms")? {
            expert.limits = expert.limits.with_move_time(Duration::from_millis(ms.get()));
        }
        match options.take("hash")? {
            None => Ok(expert),
            Some(megabytes @ 1..=MAX_HASH) => Ok(expert.with_hash(megabytes)),
            Some(_) => Err(options.invalid("hash", format!("it is 1 to {MAX_HASH} MB"))),
        }
    }

    /// The same with limits on every move.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The same with a hash table of that many megabytes, brought within 1 to 1,024.
    #[must_use]
    pub fn with_hash(self, megabytes: usize) -> Self {
        Self { megabytes: megabytes.clamp(1, MAX_HASH), memory: None, ..self }
    }
}

impl Bot for Expert {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        if position.winner().is_some() {
            return Err(BotError::GameOver);
        }
        if let Some(home) = winning_step(position) {
            return Ok(score::win_in_one(home));
        }
        let mut limits = [self.limits, context.limits()];
        if limits == [Limits::new(); 2] {
            limits[0] = Limits::new().with_nodes(DEFAULT_NODES);
        }
        let budget = Budget::new(limits);
        if position.player_count() == PlayerCount::Four {
            return Ok(four::search(context, budget));
        }
        if self.memory.is_none() {
            self.memory = Memory::new(self.megabytes);
        }
        let memory = self.memory.as_mut().ok_or_else(|| {
            BotError::Failed(format!(
                "there is no memory for a hash table of {} MB",
                self.megabytes
            ))
        })?;
        if position.is_race()
            && let Some(report) = memory.races.play(position, context.random())
        {
            context.report_progress(&report);
            return Ok(report);
        }
        Ok(match &self.network {
            Some(network) if Network::knows(position) => {
                Search::new(&**network, memory, context, budget).run()
            }
            _ => Search::new(&Written, memory, context, budget).run(),
        })
    }

    fn new_game(&mut self, _seed: u64) -> Result<(), BotError> {
        if let Some(memory) = &mut self.memory {
            memory.clear();
        }
        Ok(())
    }

    fn is_repeatable(&self) -> bool {
        !self.limits.is_timed()
    }
}

impl Default for Expert {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Expert {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expert")
            .field("limits", &self.limits)
            .field("megabytes", &self.megabytes)
            .finish_non_exhaustive()
    }
}
