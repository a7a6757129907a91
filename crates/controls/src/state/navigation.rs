//! Going from one screen to another, and back.

use quoridor_rules::Game;

use super::State;
use crate::effect::{Destination, Effect, Pick};
use crate::exercise::{Exercise, Mistakes};
use crate::game::GameScreen;
use crate::kept::Kept;
use crate::list::{Filter, List, Subject};
use crate::manual::Manual;
use crate::screen_state::ScreenState;
use crate::setup::Editor;
use crate::start::Start;
use crate::typing::Typing;
use crate::viewer::open::Opened;
use crate::viewer::{Viewer, own_blunders};
use crate::{Action, rules};

impl State {
    /// Opens a screen, or gives the reason why not.
    pub(crate) fn open(&mut self, destination: Destination) -> Effect {
        match destination {
            Destination::SavedGame => match self.session.resumable() {
                Ok(_) => return self.show_game(),
                Err(why) => return Effect::refusal(why),
            },
            Destination::LastGame { with_review } => {
                let Some(game) = self.session.last_past_game() else { return Effect::Ignored };
                return self.view_ended(Viewer::of_past_game(game), with_review, Self::switch_to);
            }
            Destination::Online(link) => return self.open_online(link),
            Destination::Ended { record, is_kept, with_review } => {
                // Keeping it again finds it, with any notes that it has gained since.
                let kept = is_kept.then(|| self.session.keep_finished_game(&record).ok()).flatten();
                let viewer = kept.map_or_else(|| Viewer::of_record(record), Viewer::of_past_game);
                return self.view_ended(viewer, with_review, Self::push_screen);
            }
            Destination::PastGames => {
                let list = self.list(Subject::PastGames(Filter::default()), 0);
                self.switch_to(ScreenState::List(list));
            }
            Destination::Kept(Kept::Game(game)) => {
                self.push_screen(ScreenState::Viewer(Viewer::of_past_game(game).deletable()));
            }
            Destination::Analyses => {
                let list = self.list(Subject::Analyses, 0);
                if list.is_empty() {
                    return self.open(Destination::analysis(Game::default()));
                }
                self.switch_to(ScreenState::List(list));
            }
            Destination::Kept(Kept::Analysis(kept)) => match Viewer::of_kept_analysis(kept) {
                Some(viewer) => self.push_screen(ScreenState::Viewer(viewer)),
                None => return Effect::refusal("that analysis cannot be read"),
            },
            Destination::Analysis(game, facing) => {
                let board = Viewer::for_analysis(&game, facing);
                match self.screen {
                    ScreenState::SetUp(_) => self.finish_set_up(board.changed()),
                    ScreenState::Start(_) => self.switch_to(ScreenState::Viewer(board)),
                    _ => self.push_screen(ScreenState::Viewer(board)),
                }
            }
            Destination::SetUp(position, facing) => {
                self.push_screen(ScreenState::SetUp(Editor::new(position, facing)));
            }
            Destination::Exercise(pick) => return self.open_exercise(pick),
            Destination::Mistakes(game, findings, ply, facing) => {
                let Some(mistakes) = Mistakes::new(game, findings, ply, facing) else {
                    return Effect::Ignored;
                };
                self.push_screen(ScreenState::Exercise(Exercise::new(Box::new(mistakes))));
            }
            Destination::Rules => self.manual = Some(Manual::at_page(0)),
            Destination::Guide => self.manual = Some(Manual::at_page(rules().len())),
        }
        Effect::Handled
    }

    /// Shows what has come from a file, a paste or a link.
    pub(crate) fn show_opened(&mut self, opened: Result<Opened, String>) -> Effect {
        match opened {
            Ok(Opened::Games(mut viewer)) => {
                viewer.find_kept_analysis(&mut self.session);
                self.switch_to(ScreenState::Viewer(viewer));
                Effect::Handled
            }
            Ok(Opened::Puzzle(id)) => self.open_exercise(Pick::Puzzle(id)),
            Err(why) => Effect::refusal(why),
        }
    }

    pub(super) fn show_game(&mut self) -> Effect {
        self.switch_to(ScreenState::Game(GameScreen::new(&self.session)));
        Effect::Handled
    }

    /// Goes to a screen and empties the back stack, so that leaving it leads to the start screen.
    pub(crate) fn switch_to(&mut self, screen: ScreenState) {
        self.push_screen(screen);
        self.back_stack.clear();
    }

    /// Goes to the screen that this one was opened from, or else to the start screen.
    pub(crate) fn leave(&mut self) -> Effect {
        let mut screen =
            self.back_stack.pop().unwrap_or_else(|| ScreenState::Start(Start::new(&self.session)));
        match &mut screen {
            ScreenState::List(list) if list.is_stale => list.reload(&mut self.session),
            ScreenState::Online(online) => online.wake(&self.session),
            _ => {}
        }
        self.replace_screen(screen);
        Effect::Handled
    }

    /// Goes to a screen and puts this one on the back stack, so that leaving leads back here.
    pub(crate) fn push_screen(&mut self, screen: ScreenState) {
        let left = self.replace_screen(screen);
        self.back_stack.push(left);
    }

    pub(super) fn list(&mut self, subject: Subject, focus: usize) -> List {
        List::new(subject, &mut self.session, focus, self.frontend.time_zone)
    }

    /// Has every open list read again: now if it is on the screen, and otherwise once it is.
    pub(super) fn reload_lists(&mut self) {
        for screen in &mut self.back_stack {
            if let ScreenState::List(list) = screen {
                list.is_stale = true;
            }
        }
        if let ScreenState::List(list) = &mut self.screen {
            list.reload(&mut self.session);
        }
    }

    /// Shows that screen with nothing over it, and gives the one that was shown before.
    fn replace_screen(&mut self, screen: ScreenState) -> ScreenState {
        self.manual = None;
        self.dialog = None;
        self.typing = Typing::default();
        std::mem::replace(&mut self.screen, screen)
    }

    /// Shows the position that was set up. If the board before it has moves, leaving leads back to
    /// them.
    fn finish_set_up(&mut self, board: Viewer) {
        self.leave();
        match &self.screen {
            ScreenState::Viewer(old) if old.shown().position() == board.shown().position() => {}
            ScreenState::Viewer(old) if old.has_moves() => {
                self.push_screen(ScreenState::Viewer(board));
            }
            _ => self.screen = ScreenState::Viewer(board),
        }
    }

    /// Goes to the viewer of a game that has ended, unless a review is wanted and cannot be had.
    fn view_ended(
        &mut self,
        mut viewer: Viewer,
        with_review: bool,
        go: fn(&mut Self, ScreenState),
    ) -> Effect {
        if with_review {
            let effect = viewer.act(Action::Review, &mut self.session);
            if matches!(effect, Effect::Refuse(_)) {
                return effect;
            }
        }
        go(self, ScreenState::Viewer(viewer));
        Effect::Handled
    }

    fn open_exercise(&mut self, pick: Pick) -> Effect {
        if self.session.analyst().is_none() {
            return Effect::refusal("there is no level to judge a puzzle");
        }
        match pick.open(&mut self.session, self.random.next_u64(), self.theme, own_blunders) {
            Ok(exercise) => self.switch_to(ScreenState::Exercise(exercise)),
            Err(why) => return Effect::refusal(why),
        }
        Effect::Handled
    }
}
