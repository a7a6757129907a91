//! When to stop searching.

use std::time::Duration;

use quoridor_bot_api::{Clock, Limits};
use web_time::Instant;

/// The deepest iteration, in plies.
const MAX_DEPTH: u32 = 100;

/// Nodes between two looks at the clock and the stop signal: well under a millisecond.
const POLL_NODES: u64 = 256;

/// Time kept on the clock for handing over the move, and for a busy machine that keeps us waiting.
/// With an increment a long game uses up all the rest, so this is the only margin.
const RESERVE: Duration = Duration::from_millis(150);

/// A clock is shared out as if this many moves were left.
const MOVES_LEFT: u32 = 14;

/// The limits of one thread's search, and the nodes counted against them.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    nodes: u64,
    max_nodes: u64,
    /// No iteration starts after this many nodes.
    soft_nodes: u64,
    max_depth: u32,
    deadlines: Option<Deadlines>,
    /// Whether only the hard deadline and the stop signal count for now.
    is_extended: bool,
    /// The count of nodes at which the limits are next looked at.
    next_poll: u64,
    is_spent: bool,
    /// Whether it counts as spent only to leave an iteration that is no longer needed.
    is_overtaken: bool,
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
    pub(crate) fn new(limits: &[Limits]) -> Self {
        let fixed = limits.iter().filter_map(Limits::move_time).map(|time| (time, time));
        let shares = limits.iter().filter_map(Limits::clock).map(share_of);
        let times = fixed.chain(shares).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
        let max_nodes = limits.iter().filter_map(Limits::nodes).fold(u64::MAX, u64::min);
        Self {
            nodes: 0,
            max_nodes,
            soft_nodes: u64::MAX,
            max_depth: limits.iter().filter_map(Limits::depth).fold(MAX_DEPTH, u32::min),
            deadlines: times.map(|(soft, hard)| Deadlines { start: Instant::now(), soft, hard }),
            is_extended: false,
            next_poll: max_nodes.min(POLL_NODES),
            is_spent: false,
            is_overtaken: false,
        }
    }

    /// One thread's part of the budget.
    pub(crate) fn split(mut self, threads: usize) -> Self {
        self.limit_nodes(self.max_nodes / threads as u64);
        self
    }

    /// Cuts the search off at that count of nodes, if no other limit does so sooner.
    pub(crate) fn limit_nodes(&mut self, nodes: u64) {
        self.max_nodes = self.max_nodes.min(nodes);
        self.next_poll = self.next_poll.min(nodes);
    }

    /// Lets no iteration start after that count of nodes.
    pub(crate) const fn with_soft_nodes(self, soft_nodes: u64) -> Self {
        Self { soft_nodes, ..self }
    }

    /// Sets whether the search goes on past its nodes and depth, as it must to keep a promise.
    pub(crate) const fn set_extended(&mut self, is_extended: bool) {
        self.is_extended = is_extended;
        self.next_poll = self.nodes;
    }

    pub(crate) const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The limit on nodes, which is the greatest number if there is none.
    pub(crate) const fn max_nodes(&self) -> u64 {
        self.max_nodes
    }

    /// Whether the search has been cut off. Scores found from then on mean nothing.
    pub(crate) const fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Counts a node, unless the budget is spent. `is_stopped` is asked now and then.
    #[inline]
    pub(crate) fn take_node(&mut self, is_stopped: impl FnOnce() -> bool) -> bool {
        self.take_node_unless(is_stopped, || false)
    }

    /// As [`take_node`](Self::take_node). Once `is_overtaken` says so, the budget counts as spent
    /// until it is [resumed](Self::resume).
    #[inline]
    pub(crate) fn take_node_unless(
        &mut self,
        is_stopped: impl FnOnce() -> bool,
        is_overtaken: impl FnOnce() -> bool,
    ) -> bool {
        if self.nodes >= self.next_poll && !self.poll(is_stopped, is_overtaken) {
            return false;
        }
        self.nodes += 1;
        true
    }

    /// Lets the search go on if it was only overtaken, and says whether it was.
    pub(crate) const fn resume(&mut self) -> bool {
        self.is_spent &= !self.is_overtaken;
        std::mem::replace(&mut self.is_overtaken, false)
    }

    /// Counts work that took as long as that many nodes.
    #[inline]
    pub(crate) fn charge(&mut self, nodes: u64) {
        self.nodes = (self.nodes + nodes).min(self.node_limit().max(self.nodes));
    }

    const fn node_limit(&self) -> u64 {
        if self.is_extended { u64::MAX } else { self.max_nodes }
    }

    #[cold]
    fn poll(
        &mut self,
        is_stopped: impl FnOnce() -> bool,
        is_overtaken: impl FnOnce() -> bool,
    ) -> bool {
        let is_late = self.deadlines.is_some_and(|time| time.start.elapsed() >= time.hard);
        // Even without any time, the first nodes are searched: they make a far better move.
        let must_stop = self.nodes > 0 && (is_late || is_stopped());
        self.is_spent |= must_stop || self.nodes >= self.node_limit();
        if !self.is_spent && is_overtaken() {
            (self.is_spent, self.is_overtaken) = (true, true);
        }
        if !self.is_spent {
            self.next_poll = self.node_limit().min(self.nodes + POLL_NODES);
        }
        !self.is_spent
    }

    /// Whether to begin the iteration of that depth. The first always begins.
    pub(crate) fn allows(&self, depth: u32) -> bool {
        if self.is_spent || depth > MAX_DEPTH {
            return false;
        }
        let in_time = || self.deadlines.is_none_or(|time| time.start.elapsed() < time.soft);
        let in_limits = || depth <= self.max_depth && self.nodes < self.soft_nodes && in_time();
        depth == 1 || self.is_extended || in_limits()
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
