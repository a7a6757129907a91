//! What the passing of time does to the screens.

use std::time::Duration;

use super::State;
use crate::screen_state::ScreenState;
use crate::view::clock;

impl State {
    /// Ends the game on the screen if a clock has run out, and looks after a server's connection.
    pub(super) fn pass_time(&mut self) {
        if self.session.check_time().is_some() {
            self.show_game();
        }
        if let ScreenState::Online(online) = &mut self.screen {
            online.tick(&self.session);
        }
    }

    /// How long it is until the view changes by itself, if it will.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        if let ScreenState::Online(online) = &self.screen {
            return online.next_tick(&self.session);
        } else if let ScreenState::Start(_) = self.screen {
            return self.rounds.next_tick(&self.session);
        }
        self.session.time_left(self.session.running_clock()?).map(clock::until_next_second)
    }

    pub(super) fn set_hidden(&mut self, is_hidden: bool) {
        let was_hidden = std::mem::replace(&mut self.is_hidden, is_hidden);
        if let (true, false, ScreenState::Online(online)) =
            (was_hidden, is_hidden, &mut self.screen)
        {
            online.wake(&self.session);
        }
    }
}
