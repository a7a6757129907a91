//! Timing every move, cheaply.

use std::time::Duration;

use quoridor_rules::Player;

use crate::played::ThinkTime;

/// Times the moves of one game.
///
/// Reading the system's clock costs as much as a fast bot's move. So this reads the processor's
/// counter where it can, takes one reading for the end of a move and the start of the next, and
/// turns ticks into time only when asked.
pub(super) struct Stopwatch {
    counter: quanta::Clock,
    /// The reading at which the current move began.
    began: u64,
    total_ticks: [u64; 4],
    worst_ticks: [u64; 4],
    /// The moves that were timed elsewhere.
    added: [ThinkTime; 4],
}

impl Stopwatch {
    pub(super) fn new(counter: quanta::Clock) -> Self {
        Self {
            counter,
            began: 0,
            total_ticks: [0; 4],
            worst_ticks: [0; 4],
            added: Default::default(),
        }
    }

    /// Begins the current move now, so that what the referee has just done counts for no bot.
    pub(super) fn restart(&mut self) {
        self.began = self.counter.raw();
    }

    /// Ends that player's move, and begins the next. It gives the ticks that the move took.
    #[inline]
    pub(super) fn lap(&mut self, player: Player) -> u64 {
        let now = self.counter.raw();
        let ticks = now.saturating_sub(self.began);
        self.began = now;
        self.total_ticks[player.index()] += ticks;
        self.worst_ticks[player.index()] = self.worst_ticks[player.index()].max(ticks);
        ticks
    }

    pub(super) fn add(&mut self, player: Player, took: Duration) {
        self.added[player.index()].add(ThinkTime { total: took, worst: took });
    }

    /// Each player's times.
    pub(super) fn times(&self) -> [ThinkTime; 4] {
        std::array::from_fn(|player| ThinkTime {
            total: self.counter.delta(0, self.total_ticks[player]) + self.added[player].total,
            worst: self.counter.delta(0, self.worst_ticks[player]).max(self.added[player].worst),
        })
    }
}
