//! The engine as a bot.

use std::fmt;
use std::sync::Arc;

use quoridor_bot_api::{
    Bot, BotError, Context, CreateError, Limits, OptionError, OptionSpec, Options, Report,
};
use quoridor_rules::{PlayerCount, Position};

use crate::budget::Budget;
use crate::handcrafted::HandcraftedEval;
use crate::mirror::Mirror;
use crate::network::Network;
use crate::promise::Promise;
use crate::search::{Memory, Request, Wanted, combine, winning_step};
use crate::settings::{DEFAULT_HASH, MAX_HASH, MAX_LINES, MAX_THREADS, Settings, saturate};
use crate::{four, repetition, score};

/// The nodes searched when nobody sets a limit.
const DEFAULT_NODES: u64 = 700_000;

/// A lead wins more often than the network expects. At this percentage of its scores, a report's
/// chance fits the results of self-play. `cargo xtask chances` measures it.
pub(crate) const CALIBRATION: i32 =
    match i32::from_str_radix(include_str!("../chances.txt").trim_ascii(), 10) {
        Ok(percent) => percent,
        Err(_) => panic!("chances.txt holds a number"),
    };

/// The engine as a [`Bot`].
///
/// It stops at the first limit of its own or of the context. With none at all it searches a fixed
/// number of nodes, which takes a second or two. Its hash table lasts from one move to the next
/// until [`Bot::new_game`], and so does a win that it has announced.
///
/// ```
/// use quoridor_bot_api::{Bot, Context, Limits, Random};
/// use quoridor_engine::Expert;
/// use quoridor_rules::Game;
///
/// let mut expert = Expert::new().with_limits(Limits::new().with_nodes(5000)).with_lines(3);
/// let report = expert.choose(&mut Context::new(&Game::default(), &mut Random::new(0)))?;
/// assert_eq!(report.alternatives().len(), 2);
/// assert!(report.score() >= report.alternatives()[0].score());
/// # Ok::<(), quoridor_bot_api::BotError>(())
/// ```
pub struct Expert {
    pub(crate) settings: Settings,
    /// Made for the first game or search, so that an Expert costs nothing until it plays.
    memory: Option<Memory>,
    promise: Option<Promise>,
    mirror: Mirror,
    /// `None` only in training, whose first games use the handcrafted evaluation.
    pub(crate) network: Option<Arc<Network>>,
}

impl Expert {
    /// An Expert without limits of its own, on one thread and with a hash table of 16 MB.
    pub fn new() -> Self {
        let network = Some(Network::built_in());
        let mirror = Mirror::default();
        Self { settings: Settings::DEFAULT, memory: None, promise: None, mirror, network }
    }

    /// An Expert from the options of a [`Registry`](quoridor_bot_api::Registry): the limits
    /// `nodes`, `depth` and `ms`, `hash` in megabytes, `threads`, and `multipv` for its lines.
    /// The registry sets the rest, such as `openings`.
    ///
    /// # Errors
    /// If a value is not a whole number from 1, or is too large.
    pub fn from_options(options: &mut Options<'_>) -> Result<Self, CreateError> {
        let mut expert = Self::new();
        for name in ["nodes", "depth", "ms", "hash", "threads", "multipv"] {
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
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.settings.limits = limits;
        self
    }

    /// Sets the size of the hash table in megabytes, brought within 1 to 1,024. Under a limit on
    /// nodes, it takes at most 1 kB for each.
    #[must_use]
    pub fn with_hash(mut self, megabytes: usize) -> Self {
        self.settings.megabytes = megabytes.clamp(1, MAX_HASH);
        Self { memory: None, ..self }
    }

    /// Sets the threads that search a game of two, brought within 1 to 256. With more than one, a
    /// seed no longer fixes the move. WebAssembly always has one.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads.clamp(1, MAX_THREADS);
        Self { memory: None, ..self }
    }

    /// Sets how many of the best moves get a score and a line, brought within 1 to 256. All but
    /// the first are the report's [alternatives](Report::alternatives).
    #[must_use]
    pub fn with_lines(mut self, lines: usize) -> Self {
        self.settings.lines = lines.clamp(1, MAX_LINES);
        self
    }

    /// The best lines of an unfinished game of two, the best first. There is at least one.
    pub(crate) fn search(
        &mut self,
        context: &mut Context<'_>,
        budget: Budget,
        wanted: Wanted,
    ) -> Result<Vec<Report>, BotError> {
        let size = self.settings.table_size(budget.max_nodes());
        if self.memory.is_none() {
            self.memory = Memory::new(size, self.settings.threads);
        }
        let Some(memory) = self.memory.as_mut().and_then(|memory| memory.fit(size)) else {
            let reason = format!("there is no memory for a hash table of {} MB", size.megabytes());
            return Err(BotError::Failed(reason));
        };
        let (position, seed) = (context.position(), context.random().next_u64());
        let request = Request {
            root: self.mirror.root(position, seed),
            wanted,
            promised: self.promise.as_ref().and_then(|promise| promise.due_in(position)),
            parameters: &self.settings.parameters,
            seed,
        };
        Ok(match &self.network {
            Some(network) if Network::knows(position) => {
                memory.search(&**network, request, budget, context)
            }
            _ => {
                let parameters = &request.parameters.for_handcrafted();
                memory.search(&HandcraftedEval, Request { parameters, ..request }, budget, context)
            }
        })
    }

    /// What the opening tree knows, if it is wanted and has searched more than this budget would.
    fn look_up(&self, position: &Position, budget: &Budget) -> Option<Report> {
        let known = self.settings.uses_openings.then(|| quoridor_openings::look_up(position))??;
        let is_enough = budget.max_nodes() == u64::MAX || known.nodes() >= budget.max_nodes();
        let others: Vec<_> =
            known.alternatives().iter().take(self.settings.lines - 1).cloned().collect();
        is_enough.then(|| known.with_alternatives(others))
    }

    fn choose_for_two(
        &mut self,
        context: &mut Context<'_>,
        budget: Budget,
    ) -> Result<Report, BotError> {
        let lines = self.settings.lines;
        if let Some(known) = self.look_up(context.position(), &budget) {
            return Ok(known);
        }
        // Whoever asks for several lines wants them in the order of their scores.
        let repeating =
            if lines == 1 { repetition::repeating_moves(context.game()) } else { Vec::new() };
        let score_percent = if Network::knows(context.position()) { CALIBRATION } else { 100 };
        let wanted = Wanted { lines, spare_lines: repeating.len(), margin: None, score_percent };
        let found = self.search(context, budget, wanted)?;
        let chosen = &found[repetition::choose(&found, &repeating)..];
        let report = combine(&chosen[..lines.min(chosen.len())]).ok_or(BotError::GameOver)?;
        if let Some(promise) = Promise::of(context.position(), &report) {
            self.promise = Some(promise);
        }
        Ok(report)
    }
}

impl Bot for Expert {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        if position.winner().is_some() {
            return Err(BotError::GameOver);
        }
        let (lines, is_four) = (self.settings.lines, position.player_count() == PlayerCount::Four);
        if winning_step(position).is_some() && (lines == 1 || is_four) {
            let root = Mirror::default().root(position, 0);
            let home = winning_step(&root.position).ok_or(BotError::GameOver)?;
            return Ok(root.answer(score::win_in_one(home)));
        }
        let mut limits = [self.settings.limits, context.limits()];
        if limits == [Limits::new(); 2] {
            limits[0] = Limits::new().with_nodes(DEFAULT_NODES);
        }
        let budget = Budget::new(&limits);
        if is_four {
            return Ok(four::search(context, budget, lines));
        }
        self.choose_for_two(context, budget)
    }

    fn new_game(&mut self, _seed: u64) -> Result<(), BotError> {
        (self.promise, self.mirror) = (None, Mirror::default());
        // Getting a large table's pages in the first move could lose on time, so it is made and
        // cleared now. If there is no memory for it, that move says so.
        let Settings { limits, threads, .. } = self.settings;
        let size = self.settings.table_size(limits.nodes().unwrap_or(u64::MAX));
        if self.memory.is_none() && size.megabytes() > DEFAULT_HASH {
            self.memory = Memory::new(size, threads);
        }
        if let Some(memory) = &mut self.memory {
            memory.clear();
        }
        Ok(())
    }

    fn is_repeatable(&self) -> bool {
        !self.settings.limits.is_timed() && self.settings.threads == 1
    }

    fn options(&self) -> Vec<OptionSpec> {
        self.settings.options()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let before = self.settings;
        self.settings.set(name, value)?;
        if (before.megabytes, before.threads) != (self.settings.megabytes, self.settings.threads) {
            self.memory = None;
        }
        Ok(())
    }

    fn is_self_contained(&self) -> bool {
        self.network.as_ref().is_none_or(|network| Arc::ptr_eq(network, &Network::built_in()))
    }
}

impl Default for Expert {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Expert {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { limits, megabytes, threads, lines, .. } = self.settings;
        f.debug_struct("Expert")
            .field("limits", &limits)
            .field("megabytes", &megabytes)
            .field("threads", &threads)
            .field("lines", &lines)
            .finish_non_exhaustive()
    }
}
