use std::time::Duration;

use serde::{Deserialize, Serialize};

/// How long a bot may think about one move. It stops at the first limit that it reaches; with none
/// it decides for itself.
///
/// A limit is an allowance too: a bot may use all of it, even if it would have been quicker without.
///
/// ```
/// # use std::time::Duration;
/// # use quoridor_bot_api::Limits;
/// let limits = Limits::new().with_nodes(20_000);
/// assert!(!limits.is_timed());
/// assert!(limits.with_move_time(Duration::from_millis(100)).is_timed());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Limits {
    nodes: Option<u64>,
    depth: Option<u32>,
    move_time: Option<Duration>,
    clock: Option<Clock>,
}

impl Limits {
    /// No limits: the bot decides. A bot tells this case by comparing its limits with this value.
    pub const fn new() -> Self {
        Self { nodes: None, depth: None, move_time: None, clock: None }
    }

    /// Limits that are never reached: the bot thinks until it is stopped or has nothing to learn.
    pub const fn infinite() -> Self {
        Self::new().with_nodes(u64::MAX)
    }

    /// Limits the positions that are searched for a move.
    #[must_use]
    pub const fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Limits the plies that a search looks ahead.
    #[must_use]
    pub const fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Limits the time for this move.
    #[must_use]
    pub const fn with_move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// Gives the mover a clock, which has to last the game.
    #[must_use]
    pub const fn with_clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// The most positions to search.
    pub const fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The most plies to search.
    pub const fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// The time for this move.
    pub const fn move_time(&self) -> Option<Duration> {
        self.move_time
    }

    /// The mover's clock.
    pub const fn clock(&self) -> Option<Clock> {
        self.clock
    }

    /// Whether a limit depends on time, so that a search may not repeat.
    pub const fn is_timed(&self) -> bool {
        self.move_time.is_some() || self.clock.is_some()
    }
}

/// A player's time for the rest of the game. The bot decides how much of it a move gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    remaining: Duration,
    increment: Duration,
}

impl Clock {
    /// A clock with that much left, which gains `increment` with each move.
    pub const fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment }
    }

    /// The time left.
    pub const fn remaining(&self) -> Duration {
        self.remaining
    }

    /// The clock after a move that took that long, or `None` if it has run out. A move may overrun
    /// the time left by `grace`.
    pub fn after_move(self, took: Duration, grace: Duration) -> Option<Self> {
        let remaining = self.remaining.saturating_sub(took).saturating_add(self.increment);
        (took <= self.remaining.saturating_add(grace)).then_some(Self { remaining, ..self })
    }

    /// The time gained with each move.
    pub const fn increment(&self) -> Duration {
        self.increment
    }
}
