//! Who has a game open.

use std::time::Duration;

use quoridor_rules::Player;

/// The players who are following a game's events. It is not stored: after a restart all have just
/// left.
#[derive(Clone, Copy, Debug)]
pub struct Presence {
    /// How many streams each player has open.
    streams: [u32; 4],
    left: [Duration; 4],
}

impl Presence {
    /// Nobody is there, as of now.
    pub const fn new(now: Duration) -> Self {
        Self { streams: [0; 4], left: [now; 4] }
    }

    /// A player opens a stream. Says whether it is their first.
    pub const fn arrive(&mut self, player: Player) -> bool {
        self.streams[player.index()] += 1;
        self.streams[player.index()] == 1
    }

    /// A player's stream ends. Says whether it was their last.
    pub const fn leave(&mut self, player: Player, now: Duration) -> bool {
        self.streams[player.index()] = self.streams[player.index()].saturating_sub(1);
        self.left[player.index()] = now;
        self.streams[player.index()] == 0
    }

    /// Since when a player has been away, unless they are there.
    pub fn away_since(&self, player: Player) -> Option<Duration> {
        (self.streams[player.index()] == 0).then_some(self.left[player.index()])
    }
}
