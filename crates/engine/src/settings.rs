//! The Expert's options.

use std::time::Duration;

use quoridor_bot_api::{Limits, OptionError, OptionSpec};

use crate::parameters::Parameters;
use crate::transposition::TableSize;

/// The usual transposition table, in megabytes.
pub(crate) const DEFAULT_HASH: usize = 16;

/// The largest transposition table, in megabytes.
pub(crate) const MAX_HASH: usize = 1024;

/// A browser has no threads that share memory.
pub(crate) const MAX_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 256 };

/// More than any position has moves.
pub(crate) const MAX_LINES: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) limits: Limits,
    pub(crate) megabytes: usize,
    /// About how many searches share the table before it is cleared.
    pub(crate) searches_per_game: u64,
    pub(crate) threads: usize,
    pub(crate) lines: usize,
    pub(crate) uses_openings: bool,
    pub(crate) parameters: Parameters,
    /// Whether the parameters are options too.
    pub(crate) is_tunable: bool,
}

impl Settings {
    pub(crate) const DEFAULT: Self = Self {
        limits: Limits::new(),
        megabytes: DEFAULT_HASH,
        searches_per_game: 64,
        threads: 1,
        lines: 1,
        uses_openings: false,
        parameters: Parameters::DEFAULT,
        is_tunable: false,
    };

    /// The table for a game's searches of that many nodes each.
    pub(crate) fn table_size(&self, nodes: u64) -> TableSize {
        TableSize::new(self.megabytes, nodes.max(1).saturating_mul(self.searches_per_game))
    }

    pub(crate) fn options(&self) -> Vec<OptionSpec> {
        let nodes = self.limits.nodes().map(saturate);
        let depth = self.limits.depth().map(i64::from);
        let ms = self.limits.move_time().map(|time| saturate(time.as_millis()));
        let mut options = vec![
            OptionSpec::optional_integer("Nodes", nodes, 1..=i64::MAX)
                .with_description("The most positions to search for a move"),
            OptionSpec::optional_integer("Depth", depth, 1..=u32::MAX.into())
                .with_description("The most plies to look ahead"),
            OptionSpec::optional_integer("Ms", ms, 1..=i64::MAX)
                .with_description("The most milliseconds for a move"),
            OptionSpec::integer("Hash", saturate(self.megabytes), 1..=saturate(MAX_HASH))
                .with_description("The size of the hash table in megabytes"),
            OptionSpec::integer("Threads", saturate(self.threads), 1..=saturate(MAX_THREADS))
                .with_description("The threads that search a game of two"),
            OptionSpec::integer("MultiPV", saturate(self.lines), 1..=saturate(MAX_LINES))
                .with_description("How many of the best moves to give a score and a line"),
            OptionSpec::switch("Openings", self.uses_openings)
                .with_description("Whether to answer from the opening tree where it can"),
        ];
        if self.is_tunable {
            options.extend(self.parameters.options());
        }
        options
    }

    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let options = self.options();
        let option = OptionSpec::find(&options, name)?;
        let mut nodes = self.limits.nodes();
        let mut depth = self.limits.depth();
        let mut move_time = self.limits.move_time();
        match option.name() {
            "Nodes" => nodes = option.parse_optional(value)?,
            "Depth" => depth = option.parse_optional(value)?,
            "Ms" => move_time = option.parse_optional(value)?.map(Duration::from_millis),
            "Hash" => self.megabytes = option.parse(value)?,
            "Threads" => self.threads = option.parse(value)?,
            "MultiPV" => self.lines = option.parse(value)?,
            "Openings" => self.uses_openings = option.parse(value)?,
            name => match self.parameters.get_mut(name) {
                Some(parameter) => *parameter = option.parse(value)?,
                None => return Err(option.invalid("the Expert has no way to set it")),
            },
        }
        self.replace_limits(nodes, depth, move_time);
        Ok(())
    }

    /// Makes the limits anew from their parts, since one that is set cannot be taken away.
    fn replace_limits(&mut self, nodes: Option<u64>, depth: Option<u32>, time: Option<Duration>) {
        let mut limits = Limits::new();
        if let Some(nodes) = nodes {
            limits = limits.with_nodes(nodes);
        }
        if let Some(depth) = depth {
            limits = limits.with_depth(depth);
        }
        if let Some(time) = time {
            limits = limits.with_move_time(time);
        }
        if let Some(clock) = self.limits.clock() {
            limits = limits.with_clock(clock);
        }
        self.limits = limits;
    }
}

/// A number as an option's value, or the greatest value if it is larger.
pub(crate) fn saturate(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}
