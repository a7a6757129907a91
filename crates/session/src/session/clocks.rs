//! The clocks of the game in progress.
//!
//! The saved table's clocks always stand still, and the session alone knows since when one runs. So
//! no time passes in a game that is closed, however it was closed.

use std::time::Duration;

use quoridor_rules::Player;

use super::Session;
use crate::{Outcome, Seat, SessionError, Table};

/// Clocks. They need [the time](Self::with_clock). Only people have one, and none runs before each
/// player has moved.
impl Session {
    /// Says whether the game in progress is before the players' eyes. Its clocks run only while it is.
    pub fn set_game_open(&mut self, is_open: bool) {
        if std::mem::replace(&mut self.is_game_open, is_open) == is_open {
            return;
        }
        if self.clock_since.is_some() && self.check_time().is_none() {
            // Any change charges the mover.
            let _ = self.update_game(|_, _| Ok(()));
        }
        self.restart_clock();
    }

    /// What a person's clock shows in the [latest](Self::latest) game, if that has clocks.
    pub fn time_left(&self, player: Player) -> Option<Duration> {
        let table =
            self.latest().filter(|it| it.seats().get(player.index()) == Some(&Seat::Human))?;
        let since = self.clock_since.filter(|_| table.turn() == Some(player));
        let spent =
            since.zip(self.now()).map_or(Duration::ZERO, |(since, now)| now.saturating_sub(since));
        Some(table.time_left(player, Duration::ZERO)?.saturating_sub(spent))
    }

    /// The player whose clock is running.
    pub fn running_clock(&self) -> Option<Player> {
        self.clock_since.and(self.unfinished()?.turn())
    }

    /// Ends the game if a clock has run out, and gives that outcome.
    pub fn check_time(&mut self) -> Option<Outcome> {
        // This is asked at every input, and an update copies the game.
        self.time_left(self.running_clock()?).filter(Duration::is_zero)?;
        self.update_game(|table, now| table.check_time(now).ok_or(SessionError::NoGame)).ok()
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
