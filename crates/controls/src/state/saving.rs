//! What the screens do when the store refuses a save, or another window writes to it.

use quoridor_persistence::SaveError;
use quoridor_rules::Game;
use quoridor_session::{Outcome, Session, Table};

use super::State;
use crate::screen_state::ScreenState;
use crate::start::Start;
use crate::viewer::Viewer;
use crate::words;

impl State {
    /// Saves now, and settles a conflict with another window. Says whether there was no trouble.
    pub(crate) fn save(&mut self) -> bool {
        let had_failed = self.session.save_error().is_some();
        let saved = self.session.save();
        if let Err(SaveError::Conflict) = saved {
            self.follow_other_window(had_failed);
        }
        saved.is_ok() && self.session.past_games_error().is_none()
    }

    /// Looks at the store again, since another window may have written to it or made room in it.
    pub(crate) fn reread_store(&mut self) {
        self.follow_other_window(self.session.save_error().is_some());
    }

    /// Hands the session what the last input has changed in the viewer.
    pub(crate) fn keep_changes(&mut self) {
        let ScreenState::Viewer(viewer) = &mut self.screen else { return };
        match viewer.keep_changes(&mut self.session) {
            Ok(false) => {}
            Ok(true) => self.reload_lists(),
            Err(why) => {
                self.warn(&words::sentence(format_args!("not kept: {why}. Save it as a file")));
            }
        }
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        let game_is_lost =
            self.frontend.why_not_saving.is_some() && self.session.unfinished().is_some();
        game_is_lost
            || matches!(&self.screen, ScreenState::Online(online) if online.has_unsaved_work())
            || self.session.save_error().is_some()
            || !self.session.unsaved_games().is_empty()
    }

    /// The game whose latest moves exist only in this window, if there is one.
    pub(crate) fn unsaved_game(&self) -> Option<&Table> {
        match self.frontend.why_not_saving {
            Some(_) => self.session.unfinished(),
            None => self.session.latest().filter(|_| self.session.has_unsaved_moves()),
        }
    }

    /// Tells of a damaged save, and writes a good one.
    pub(crate) fn mend_save(&mut self) {
        if let Some(recovery) = self.session.recovery() {
            self.warn(&words::sentence(recovery));
            let _ = self.session.save();
        }
    }

    /// Takes up what another window has saved. If both windows have played, the other one's game
    /// stands, so that none is counted twice. `had_failed` says that this window has been playing on
    /// without saving, and so has more to lose than its last input.
    fn follow_other_window(&mut self, had_failed: bool) {
        let games =
            |session: &Session| [session.unfinished().cloned(), session.last_finished().cloned()];
        let before = games(&self.session);
        let unsaved = self.unsaved_game().cloned();
        if let Err(why) = self.session.refresh() {
            self.warn(&words::sentence(why));
            return;
        }
        self.reload_lists();
        let after = games(&self.session);
        // A running clock is saved every few seconds, which matters only to a window in that game.
        let has_changed = match self.screen {
            ScreenState::Game(_) => after != before,
            _ => without_clocks(&after) != without_clocks(&before),
        };
        if has_changed {
            self.yield_game(unsaved.filter(|_| had_failed));
        }
        self.mend_save();
    }

    /// Leaves the game to the other window, since otherwise both would run its bots. `unsaved` is
    /// this window's version of it, to show in the viewer.
    fn yield_game(&mut self, unsaved: Option<Table>) {
        if let ScreenState::Online(_) = self.screen {
            return;
        }
        self.dialog = None;
        if let Some(table) = unsaved {
            self.switch_to(ScreenState::Viewer(Viewer::of_table(&table)));
            self.warn(
                "Another window has changed the saved game. This is your game, which was not saved.",
            );
            return;
        }
        if let ScreenState::Game(_) = self.screen {
            self.warn("Another window has changed the saved game.");
        }
        if let ScreenState::Game(_) | ScreenState::Start(_) = self.screen {
            self.typing.line = None;
            self.screen = ScreenState::Start(Start::new(&self.session));
        }
    }
}

/// Which games those are, and how far each has come.
fn without_clocks(tables: &[Option<Table>]) -> Vec<(u64, &Game, Option<Outcome>)> {
    tables.iter().flatten().map(|table| (table.seed(), table.game(), table.outcome())).collect()
}
