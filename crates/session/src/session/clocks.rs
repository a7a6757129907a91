//! The clocks of the game in progress.
//!
//! The saved table's clocks always stand still, and the session alone knows since when one runs. So
//! no time passes in a game that is closed, however it was closed.

use std::time::Duration;

use quoridor_rules::Player;

use super::Session;
use crate::{Outcome, Seat, Table};

/// A mover is charged at least this often, so that killing the program gives back no more.
const CHARGING_PERIOD: Duration = Duration::from_secs(2);

/// Clocks. They need [the time](Self::with_clock). Only people have one, and none runs before each
/// player has moved.
impl Session {
    /// Says whether the game in progress is before the players' eyes. Its clocks run only while it is.
    pub fn set_game_open(&mut self, is_open: bool) {
        if std::mem::replace(&mut self.is_game_open, is_open) == is_open {
            return;
        }
        if self.clock_since.is_some() {
            self.charge_mover();
        }
        self.restart_clock();
    }

    /// What a person's clock shows in the [latest](Self::latest) game, if that has clocks.
    pub fn time_left(&self, player: Player) -> Option<Duration> {
        let table =
            self.latest().filter(|it| it.seats().get(player.index()) == Some(&Seat::Human))?;
        let spent = if table.turn() == Some(player) { self.uncharged() } else { Duration::ZERO };
        Some(table.time_left(player, Duration::ZERO)?.saturating_sub(spent))
    }

    /// The player whose clock is running.
    pub fn running_clock(&self) -> Option<Player> {
        self.clock_since.and(self.unfinished()?.turn())
    }

    /// Ends the game if a clock has run out, and gives that outcome. Call it about once a second while
    /// a clock runs: it also saves the time that has been used.
    pub fn check_time(&mut self) -> Option<Outcome> {
        // This is asked at every input, and an update copies the game.
        let is_up = self.time_left(self.running_clock()?)?.is_zero();
        if is_up || self.uncharged() >= CHARGING_PERIOD { self.charge_mover() } else { None }
    }

    /// Any change to the game charges the mover, also one that finds time left and so does nothing else.
    fn charge_mover(&mut self) -> Option<Outcome> {
        self.update_game(|table, now| Ok(table.check_time(now))).ok()?
    }

    /// How long the mover's clock has run since the game last changed.
    fn uncharged(&self) -> Duration {
        let times = self.clock_since.zip(self.now());
        times.map_or(Duration::ZERO, |(since, now)| now.saturating_sub(since))
    }

    /// Lets the mover's clock run from now on, if it should run at all.
    pub(super) fn restart_clock(&mut self) {
        let should_run = |table: &Table| {
            let is_persons_turn = table.turn().is_some_and(|it| *table.seat(it) == Seat::Human);
            table.time_control().is_some() && table.has_begun() && is_persons_turn
        };
        let runs = self.is_game_open && self.unfinished().is_some_and(should_run);
        self.clock_since = self.now().filter(|_| runs);
    }
}
