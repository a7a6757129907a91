//! The clocks of a table. They read no time themselves: every event comes with its own.

use std::time::Duration;

use quoridor_bot_api::{Clock, TimeControl};
use quoridor_rules::Player;
use serde::{Deserialize, Serialize};

use crate::{Ending, Outcome, SessionError, Table};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clocks {
    /// Everybody's clock before the first move.
    start: Clock,
    /// Each player's clock as it stood when it last stopped.
    players: [Clock; 4],
    /// When the mover's clock began to run, unless all are stopped.
    running_since: Option<Duration>,
}

impl Clocks {
    /// How long the mover's clock has been running.
    fn elapsed(&self, now: Duration) -> Duration {
        self.running_since.map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }

    /// The clocks once `mover` has moved at that time. Only a running clock gains its increment.
    pub(super) fn after_move(&self, mover: Player, now: Duration) -> Result<Self, SessionError> {
        if self.running_since.is_none() {
            return Ok(self.clone());
        }
        let mut players = self.players;
        let clock = players[mover.index()].after_move(self.elapsed(now), Duration::ZERO);
        players[mover.index()] = clock.ok_or(SessionError::OutOfTime)?;
        // A time that goes back must not charge the next player for the difference.
        Ok(Self { players, running_since: self.running_since.map(|since| since.max(now)), ..*self })
    }
}

/// Clocks. All times count from one moment of the caller's choice, such as the start of 1970.
impl Table {
    /// Gives every player that clock. None runs until [`start_clock`](Self::start_clock).
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use quoridor_bot_api::Clock;
    /// # use quoridor_rules::{Game, Player};
    /// # use quoridor_session::{Seat, Table};
    /// let seconds = Duration::from_secs;
    /// let table = Table::new(Game::default(), [Seat::Human, Seat::Human])?;
    /// let mut table = table.with_clock(Clock::new(seconds(60), seconds(2)));
    /// table.start_clock(seconds(0));
    /// table.play("e2".parse()?, seconds(10))?;
    /// assert_eq!(table.time_left(Player::One, seconds(30)), Some(seconds(52)));
    /// assert_eq!(table.check_time(seconds(71)).unwrap().winner, Player::One);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        let clocks = Clocks { start: clock, players: [clock; 4], running_since: None };
        Self { clocks: Some(Box::new(clocks)), ..self }
    }

    /// The time control, if the game has clocks.
    pub fn time_control(&self) -> Option<TimeControl> {
        self.clocks.as_ref().map(|clocks| TimeControl::of(clocks.start))
    }

    /// Whether each player has made a move. It is usual to start the clocks only then.
    pub fn has_begun(&self) -> bool {
        self.game.moves().len() >= self.seats.len()
    }

    /// Lets the mover's clock run afresh from `now`, without charging for the time since it began to.
    /// It is for a host that has been down, or has kept the mover waiting.
    pub fn restart_clock(&mut self, now: Duration) {
        self.clocks.iter_mut().for_each(|clocks| clocks.running_since = None);
        self.start_clock(now);
    }

    /// Lets the mover's clock run, and after each move the next player's.
    pub fn start_clock(&mut self, now: Duration) {
        if self.outcome().is_none()
            && let Some(clocks) = &mut self.clocks
        {
            clocks.running_since.get_or_insert(now);
        }
    }

    /// Stops the clocks, as when the game is closed. The mover is charged for the time until now.
    pub fn stop_clock(&mut self, now: Duration) {
        let mover = self.position().turn();
        if let (Some(left), Some(clocks)) = (self.time_left(mover, now), &mut self.clocks) {
            let clock = &mut clocks.players[mover.index()];
            *clock = Clock::new(left, clock.increment());
            clocks.running_since = None;
        }
    }

    /// What a player's clock shows at that time, if the game has clocks.
    pub fn time_left(&self, player: Player, now: Duration) -> Option<Duration> {
        let clocks = self.clocks.as_ref()?;
        let is_mover = player == self.position().turn();
        let elapsed = if is_mover { clocks.elapsed(now) } else { Duration::ZERO };
        Some(clocks.players[player.index()].remaining().saturating_sub(elapsed))
    }

    /// Ends the game if the mover's clock has run out by that time, and gives that outcome.
    pub fn check_time(&mut self, now: Duration) -> Option<Outcome> {
        let mover = self.turn()?;
        self.clocks.as_ref()?.after_move(mover, now).err()?;
        self.forfeit(mover, Ending::Timeout, now).ok()
    }
}
