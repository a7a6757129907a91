//! Going from one screen to another, and back.

use super::State;
use crate::Action;
use crate::effect::{Destination, Effect};
use crate::exercise::{Exercise, Pick};
use crate::game::GameScreen;
use crate::list::{Filter, List, Subject};
use crate::manual::Manual;
use crate::screen_state::ScreenState;
use crate::setup::Editor;
use crate::start::Start;
use crate::typing::Typing;
use crate::viewer::open::Opened;
use crate::viewer::{Viewer, own_blunders};

impl State {
    /// Opens a screen, or gives the reason why not.
    pub(crate) fn open(&mut self, destination: Destination) -> Effect {
        match destination {
            Destination::SavedGame => match self.session.resumable() {
                Ok(_) => self.switch_to(ScreenState::Game(GameScreen::new(&self.session))),
                Err(why) => return Effect::refusal(why),
            },
            Destination::LastGame => return self.view_last_game(false),
            Destination::LastGameReviewed => return self.view_last_game(true),
            Destination::Online(link) => return self.open_online(link),
            Destination::EndedPastGame { game, with_review } => {
                // It may have gained notes since the game's screen kept it.
                let game = self.session.keep_finished_game(&game.to_record()).unwrap_or(game);
                return self.view_ended(Viewer::of_past_game(game), with_review, Self::push_screen);
            }
            Destination::EndedRecord { record, with_review } => {
                return self.view_ended(Viewer::of_record(record), with_review, Self::push_screen);
            }
            Destination::PastGames => {
                let list = self.list(Subject::PastGames(Filter::default()), 0);
                self.switch_to(ScreenState::List(list));
            }
            Destination::PastGame(game) => {
                self.push_screen(ScreenState::Viewer(Viewer::of_past_game(game).deletable()));
            }
            Destination::Analyses => {
                let list = self.list(Subject::Analyses, 0);
                if list.is_empty() {
                    return self.open(Destination::new_analysis());
                }
                self.switch_to(ScreenState::List(list));
            }
            Destination::KeptAnalysis(analysis) => match Viewer::of_kept_analysis(analysis) {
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
            Destination::Mistakes(mistakes) => {
                self.push_screen(ScreenState::Exercise(Exercise::new(mistakes)));
            }
            Destination::Rules => self.manual = Some(Manual::at_rules()),
            Destination::Guide => self.manual = Some(Manual::at_guide()),
        }
        Effect::Handled
    }

    /// Shows what has come from a file, a paste or a link.
    pub(crate) fn show_opened(&mut self, opened: Opened) -> Effect {
        match opened {
            Opened::Games(mut viewer) => {
                viewer.find_kept_analysis(&mut self.session);
                self.switch_to(ScreenState::Viewer(viewer));
            }
            Opened::Puzzle(id) => return self.open_exercise(Pick::Puzzle(id, None)),
            Opened::Nothing => return Effect::Ignored,
            Opened::Refused(why) => return Effect::refusal(why),
        }
        Effect::Handled
    }

    /// Goes to a screen and empties the back stack, so that leaving it leads to the start screen.
    pub(crate) fn switch_to(&mut self, screen: ScreenState) {
        self.push_screen(screen);
        self.back_stack.clear();
    }

    /// Goes to the screen that this one was opened from, or else to the start screen.
    pub(crate) fn leave(&mut self) {
        let mut screen =
            self.back_stack.pop().unwrap_or_else(|| ScreenState::Start(Start::new(&self.session)));
        match &mut screen {
            ScreenState::List(list) => list.reload_if_stale(&mut self.session),
            ScreenState::Online(online) => online.wake(&self.session),
            _ => {}
        }
        self.replace_screen(screen);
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
                list.mark_stale();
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

    fn view_last_game(&mut self, with_review: bool) -> Effect {
        let Some(game) = self.session.last_past_game() else { return Effect::Ignored };
        self.view_ended(Viewer::of_past_game(game), with_review, Self::switch_to)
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
        match pick.open(&mut self.session, self.random.next_u64(), own_blunders) {
            Ok(exercise) => self.switch_to(ScreenState::Exercise(exercise)),
            Err(why) => return Effect::refusal(why),
        }
        Effect::Handled
    }
}
