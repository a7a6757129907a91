//! How long an engine's answer may take.

use std::time::{Duration, Instant};

use quoridor_bot_api::Limits;

use super::launch::Launch;

/// A time allowed, which runs from the moment that it is made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deadline {
    began: Instant,
    allowed: Duration,
}

impl Deadline {
    pub(super) fn after(allowed: Duration) -> Self {
        Self { began: Instant::now(), allowed }
    }

    /// The deadline of an answer that has no time limit of its own.
    pub(super) fn for_reply(launch: &Launch) -> Self {
        Self::after(launch.patience.saturating_add(launch.grace()))
    }

    /// The deadline of a whole turn, in which the engine is told the game and then asked for its
    /// move. Only a clock limits that.
    pub(super) fn for_turn(launch: &Launch, limits: Limits) -> Self {
        let remaining = limits.clock().map_or(Duration::MAX, |clock| clock.remaining());
        Self::after(remaining.saturating_add(launch.grace()))
    }

    /// The deadline of the move that is asked for now, apart from any clock.
    pub(super) fn for_move(launch: &Launch, limits: Limits) -> Self {
        match limits.move_time() {
            Some(time) => Self::after(time.saturating_add(launch.grace())),
            None if limits.clock().is_some() || limits == Limits::infinite() => {
                Self::after(Duration::MAX)
            }
            None => Self::for_reply(launch),
        }
    }

    /// Whichever of the two passes first.
    pub(super) fn earlier(self, other: Self) -> Self {
        if other.left() < self.left() { other } else { self }
    }

    pub(super) fn has_passed(&self) -> bool {
        self.left().is_zero()
    }

    /// The whole time allowed, for a message.
    pub(super) fn millis(&self) -> u128 {
        self.allowed.as_millis()
    }

    fn left(&self) -> Duration {
        self.allowed.saturating_sub(self.began.elapsed())
    }
}
