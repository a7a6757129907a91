//! The name, limits and options of one bot of a run.

use std::collections::BTreeMap;
use std::time::Duration;

use quoridor_bot_api::Limits;
use quoridor_text::is_printable;
use serde::{Deserialize, Serialize};

use crate::TimeControl;

const MAX_NAME_CHARS: usize = 100;

/// One bot's own name, limits and options, for example to give it a handicap.
///
/// Each of its limits replaces the run's limit of that kind. A clock and a time for each move are
/// one kind.
///
/// ```
/// use quoridor_bot_api::{Limits, Registry};
/// use quoridor_sim::{BotSettings, Simulation};
///
/// let mut registry = Registry::new();
/// quoridor_sim::register_yardsticks(&mut registry);
///
/// let hasty = BotSettings::new().with_name("hasty").with_limits(Limits::new().with_nodes(100));
/// let run = Simulation::new(&registry, ["planner"; 2]).with_settings(|it| it.with[1] = hasty);
/// assert_eq!(run.with_games(2).run()?.bots, ["planner", "hasty"]);
/// # Ok::<(), quoridor_sim::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BotSettings {
    /// What reports and records call it.
    pub name: Option<String>,
    /// Its clock.
    pub tc: Option<TimeControl>,
    /// Its time for a move, in milliseconds.
    pub ms: Option<u64>,
    /// The most positions that it searches for a move.
    pub nodes: Option<u64>,
    /// The most plies that it looks ahead.
    pub depth: Option<u32>,
    /// The values of its options, by name.
    pub options: BTreeMap<String, String>,
}

impl BotSettings {
    /// Settings that change nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the bot in reports and records, with 1 to 100 printable characters.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Limits this bot's thinking, in place of [the run's limits](crate::Settings::set_limits).
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self {
            tc: limits.clock().map(TimeControl::of),
            ms: limits.move_time().map(|time| time.as_millis().try_into().unwrap_or(u64::MAX)),
            nodes: limits.nodes(),
            depth: limits.depth(),
            ..self
        }
    }

    /// Sets an option of the bot, or of the outside engine.
    #[must_use]
    pub fn with_option(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }

    /// The limits that these settings hold.
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::new();
        if let Some(control) = self.tc {
            limits = limits.with_clock(control.clock());
        }
        if let Some(ms) = self.ms {
            limits = limits.with_move_time(Duration::from_millis(ms));
        }
        if let Some(nodes) = self.nodes {
            // The largest number would mean a search that lasts until it is stopped.
            limits = limits.with_nodes(nodes.min(u64::MAX - 1));
        }
        if let Some(depth) = self.depth {
            limits = limits.with_depth(depth);
        }
        limits
    }

    /// Each setting as `KEY=VALUE`, such as `nodes=500` or `option.Hash=16`, as `--with` takes it.
    #[doc(hidden)]
    pub fn assignments(&self) -> Vec<String> {
        let mut assignments = Vec::new();
        assignments.extend(self.name.as_ref().map(|name| format!("name={name}")));
        assignments.extend(self.tc.map(|control| format!("tc={control}")));
        assignments.extend(self.ms.map(|ms| format!("ms={ms}")));
        assignments.extend(self.nodes.map(|nodes| format!("nodes={nodes}")));
        assignments.extend(self.depth.map(|depth| format!("depth={depth}")));
        for (name, value) in &self.options {
            assignments.push(format!("option.{name}={value}"));
        }
        assignments
    }

    /// Takes each kind of limit that these settings lack from `shared`.
    pub(crate) fn with_fallback_limits(mut self, shared: &Self) -> Self {
        if self.tc.is_none() && self.ms.is_none() {
            self.tc = shared.tc;
            self.ms = shared.ms;
        }
        self.nodes = self.nodes.or(shared.nodes);
        self.depth = self.depth.or(shared.depth);
        self
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        if let Some(name) = &self.name
            && (name.trim().is_empty()
                || name.chars().count() > MAX_NAME_CHARS
                || !name.chars().all(is_printable))
        {
            return Err(format!("a name has 1 to {MAX_NAME_CHARS} printable characters"));
        }
        match *self {
            Self { ms: Some(0), .. } => Err("a move needs at least 1 ms".into()),
            Self { nodes: Some(0), .. } => Err("a move needs at least 1 node".into()),
            Self { depth: Some(0), .. } => Err("a move needs a depth of at least 1".into()),
            Self { tc: Some(_), ms: Some(_), .. } => {
                Err("a bot has a clock or a time for each move, not both".into())
            }
            Self { tc: Some(control), .. } => control.check().map_err(|why| why.to_string()),
            _ => Ok(()),
        }
    }
}
