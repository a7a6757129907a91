use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use quoridor_bot_api::{
    Bot, BotError, Clock, Context, CreateError, Limits, OptionError, OptionSpec, Options, Report,
};
use quoridor_rules::PlayerCount;

use crate::budget::Budget;
use crate::network::Network;
use crate::search::{Memory, Search, winning_step};
use crate::written::Written;
use crate::{four, score};

/// The nodes searched when nobody sets a limit.
const DEFAULT_NODES: u64 = 700_000;

/// The usual hash table, in megabytes.
const DEFAULT_HASH: usize = 16;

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
    /// Made for the first game or search, so that an Expert costs nothing until it plays.
    memory: Option<Memory>,
    /// `None` only in training, whose first games use the written evaluation.
    pub(crate) network: Option<Arc<Network>>,
}

impl Expert {
    /// An Expert without limits of its own, and with a hash table of 16 MB.
    pub fn new() -> Self {
        let network = Some(Network::built_in());
        Self { limits: Limits::new(), megabytes: DEFAULT_HASH, memory: None, network }
    }

    /// An Expert from the options of a [`Registry`](quoridor_bot_api::Registry): the limits
    /// `nodes`, `depth` and `ms`, and `hash` in megabytes.
    ///
    /// # Errors
    /// If a value is not a whole number from 1, or the table would be too large.
    pub fn from_options(options: &mut Options<'_>) -> Result<Self, CreateError> {
        let mut expert = Self::new();
        for name in ["nodes", "depth", "ms", "hash"] {
            if let Some(number) = options.take::<u64>(name)? {
                // No search gets this far, so the numbers beyond an option's range mean the same.
                let value = saturate(number).to_string();
                expert.set_option(name, &value).map_err(|error| match error {
                    OptionError::Invalid { reason, .. } => options.invalid(name, reason),
                    error => options.invalid(name, error),
                })?;
            }
        }
        Ok(expert)
    }

    /// Sets limits on every move.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets the size of the hash table in megabytes, brought within 1 to 1,024.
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
        } else if self.megabytes > DEFAULT_HASH {
            // Making a large table in the first move could lose on time. That move reports a failure.
            self.memory = Memory::new(self.megabytes);
        }
        Ok(())
    }

    fn is_repeatable(&self) -> bool {
        !self.limits.is_timed()
    }

    fn options(&self) -> Vec<OptionSpec> {
        let nodes = self.limits.nodes().map(saturate);
        let depth = self.limits.depth().map(i64::from);
        let ms = self.limits.move_time().map(|time| saturate(time.as_millis()));
        vec![
            OptionSpec::optional_integer("Nodes", nodes, 1..=i64::MAX)
                .with_description("The most positions to search for a move"),
            OptionSpec::optional_integer("Depth", depth, 1..=u32::MAX.into())
                .with_description("The most plies to look ahead"),
            OptionSpec::optional_integer("Ms", ms, 1..=i64::MAX)
                .with_description("The most milliseconds for a move"),
            OptionSpec::integer("Hash", saturate(self.megabytes), 1..=saturate(MAX_HASH))
                .with_description("The size of the hash table in megabytes"),
        ]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let options = self.options();
        let option = OptionSpec::find(&options, name)?;
        let mut nodes = self.limits.nodes();
        let mut depth = self.limits.depth();
        let mut move_time = self.limits.move_time();
        match option.name() {
            "Nodes" => nodes = option.parse_optional(value)?,
            "Depth" => depth = option.parse_optional(value)?,
            "Ms" => move_time = option.parse_optional(value)?.map(Duration::from_millis),
            "Hash" => {
                self.megabytes = option.parse(value)?;
                self.memory = None;
            }
            _ => return Err(option.invalid("the Expert has no way to set it")),
        }
        self.limits = limits_of(nodes, depth, move_time, self.limits.clock());
        Ok(())
    }
}

/// A number as an option's value, or the greatest value if it is larger.
fn saturate(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

/// Limits made anew from their parts, since one that is set cannot be taken away.
fn limits_of(
    nodes: Option<u64>,
    depth: Option<u32>,
    move_time: Option<Duration>,
    clock: Option<Clock>,
) -> Limits {
    let mut limits = Limits::new();
    if let Some(nodes) = nodes {
        limits = limits.with_nodes(nodes);
    }
    if let Some(depth) = depth {
        limits = limits.with_depth(depth);
    }
    if let Some(time) = move_time {
        limits = limits.with_move_time(time);
    }
    if let Some(clock) = clock {
        limits = limits.with_clock(clock);
    }
    limits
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
