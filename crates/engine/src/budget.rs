//! When to stop searching.

use std::time::Duration;

use quoridor_bot_api::{Clock, Context, Limits};
use web_time::Instant;

/// The deepest iteration, in plies.
const MAX_DEPTH: u32 = 100;

/// Nodes between two looks at the clock and the stop signal: well under a millisecond.
const POLL: u64 = 256;

/// Time kept on the clock for handing over the move, and for a busy machine that keeps us waiting.
/// With an increment a long game uses up all the rest, so this is the only margin.
const RESERVE: Duration = Duration::from_millis(150);

/// A clock is shared out as if this many moves were left.
const MOVES_LEFT: u32 = 14;

/// The limits of one search, and the nodes counted against them.
pub(crate) struct Budget {
    nodes: u64,
    max_nodes: u64,
    max_depth: u32,
    deadlines: Option<Deadlines>,
    spent: bool,
}

#[derive(Clone, Copy)]
struct Deadlines {
    start: Instant,
    /// No iteration starts after this.
    soft: Duration,
    /// The search is cut off here.
    hard: Duration,
}

impl Budget {
    /// A budget that ends at the first of all these limits.
    pub(crate) fn new(limits: [Limits; 2]) -> Self {
        let fixed = limits.iter().filter_map(Limits::move_time).map(|time| (time, time));
        let shares = limits.iter().filter_map(Limits::clock).map(share_of);
        let times = fixed.chain(shares).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
        Self {
            nodes: 0,
            max_nodes: limits.iter().filter_map(Limits::nodes).fold(u64::MAX, u64::min),
            max_depth: limits.iter().filter_map(Limits::depth).fold(MAX_DEPTH, u32::min),
            deadlines: times.map(|(soft, hard)| Deadlines { start: Instant::now(), soft, hard }),
            spent: false,
        }
    }

    pub(crate) const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the search has been cut off. Scores found from then on mean nothing.
    pub(crate) const fn is_spent(&self) -> bool {
        self.spent
    }

    /// Counts a node, unless the budget is spent.
    #[inline]
    pub(crate) fn take_node(&mut self, context: &Context<'_>) -> bool {
        self.spent |= self.nodes >= self.max_nodes
            || self.nodes % POLL == POLL - 1
                && (context.should_stop()
                    || self.deadlines.is_some_and(|time| time.start.elapsed() >= time.hard));
        self.nodes += u64::from(!self.spent);
        !self.spent
    }

    /// Whether to begin the iteration of that depth. The first always begins.
    pub(crate) fn allows(&self, depth: u32) -> bool {
        let in_time = || self.deadlines.is_none_or(|time| time.start.elapsed() < time.soft);
        depth == 1 || !self.spent && depth <= self.max_depth && in_time()
    }
}

/// The soft and the hard limit of one move on that clock.
fn share_of(clock: Clock) -> (Duration, Duration) {
    // A very short clock still has to give the search something.
    let usable = clock.remaining().saturating_sub(RESERVE).max(clock.remaining() / 32);
    let share = (usable / MOVES_LEFT).saturating_add(clock.increment());
    let longest = usable / 2;
    ((share / 2).min(longest), share.saturating_mul(2).min(longest))
}
