//! Where a person is, for a frontend that can be reloaded.

use quoridor_rules::{Player, Position};
use serde::{Deserialize, Serialize};

use super::State;
use crate::effect::{Destination, Effect};
use crate::facing::Facing;
use crate::history::History;
use crate::manual::Manual;
use crate::screen_state::ScreenState;
use crate::setup::Editor;
use crate::start::Start;
use crate::viewer::{Viewer, ViewerBookmark, open};

/// What is open and is not in the save: the screen, the viewer's games with their reviews and side
/// lines, the puzzle, and the page of the manual.
///
/// A page takes one with [`Controls::bookmark`](crate::Controls::bookmark) before it is reloaded, and
/// hands it to [`Controls::restore`](crate::Controls::restore) afterwards. Its serialised form may
/// change between versions.
///
/// ```
/// # use quoridor_controls::{Controls, Input};
/// # let session = || quoridor_session::Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// let mut before = Controls::new(session(), 7);
/// before.handle(Input::Paste("1. e2 e8".into()));
///
/// let mut after = Controls::new(session(), 7);
/// after.restore(before.bookmark());
/// assert_eq!(after.view().screen, before.view().screen);
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bookmark {
    screen: ScreenBookmark,
    back_stack: Vec<ScreenBookmark>,
    last_analysis: Option<ViewerBookmark>,
    manual_page: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum ScreenBookmark {
    Start,
    /// The game that is in the save.
    SavedGame,
    /// A game that the store has not taken, so that only the bookmark has all its moves.
    UnsavedGame(ViewerBookmark),
    Viewer(ViewerBookmark),
    /// The list of past games, and the index of the one in focus.
    History(usize),
    /// The position being set up, and the player at the bottom.
    SetUp(Box<Position>, Player),
    /// A puzzle's link. The attempt at it starts over.
    Puzzle(String),
    /// Mistakes that were being tried again. The review behind them opens in their place.
    Mistakes,
}

impl State {
    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark {
            screen: self.bookmark_of(&self.screen),
            back_stack: self.back_stack.iter().map(|screen| self.bookmark_of(screen)).collect(),
            last_analysis: self.last_analysis.as_ref().map(Viewer::bookmark),
            manual_page: self.manual.as_ref().map(Manual::page),
        }
    }

    pub(crate) fn restore(&mut self, bookmark: Bookmark) {
        if !matches!(self.screen, ScreenState::Start(_)) {
            self.switch_to(ScreenState::Start(Start::new(&self.session)));
        }
        for screen in bookmark.back_stack.into_iter().chain([bookmark.screen]) {
            self.restore_screen(screen);
        }
        self.back_stack.retain(|screen| !matches!(screen, ScreenState::Start(_)));
        self.last_analysis = bookmark.last_analysis.and_then(Viewer::restore);
        self.manual = bookmark.manual_page.map(Manual::at_page);
    }

    fn bookmark_of(&self, screen: &ScreenState) -> ScreenBookmark {
        match (screen, self.unsaved_game()) {
            (ScreenState::Viewer(viewer), _) => ScreenBookmark::Viewer(viewer.bookmark()),
            (ScreenState::SetUp(editor), _) => {
                let bottom = if editor.facing().is_turned() { Player::Two } else { Player::One };
                ScreenBookmark::SetUp(Box::new(*editor.position()), bottom)
            }
            (ScreenState::Exercise(exercise), _) => {
                exercise.link().map_or(ScreenBookmark::Mistakes, ScreenBookmark::Puzzle)
            }
            (_, Some(table)) => ScreenBookmark::UnsavedGame(Viewer::of_table(table).bookmark()),
            (ScreenState::History(history), None) => ScreenBookmark::History(history.focus()),
            (ScreenState::Game(_), None) => ScreenBookmark::SavedGame,
            (ScreenState::Start(_), None) => ScreenBookmark::Start,
        }
    }

    fn restore_screen(&mut self, screen: ScreenBookmark) {
        match screen {
            ScreenBookmark::SavedGame if self.session.unfinished().is_some() => {
                self.apply(Effect::Open(Destination::SavedGame));
            }
            ScreenBookmark::SavedGame | ScreenBookmark::Start | ScreenBookmark::Mistakes => {}
            ScreenBookmark::UnsavedGame(viewer) => {
                if self.restore_viewer(viewer) {
                    self.warn("This game was not saved. Play on takes it up again.");
                }
            }
            ScreenBookmark::Viewer(viewer) => _ = self.restore_viewer(viewer),
            ScreenBookmark::History(focus) => {
                let history = History::new(&mut self.session, focus, self.frontend.utc_offset);
                self.push_screen(ScreenState::History(history));
            }
            ScreenBookmark::SetUp(position, bottom) => {
                let facing = Facing::for_player(&position, bottom);
                self.push_screen(ScreenState::SetUp(Editor::new(*position, facing)));
            }
            ScreenBookmark::Puzzle(link) => {
                let effect = self.show_opened(open::link(&link));
                self.apply(effect);
            }
        }
    }

    /// Says whether the viewer is open again.
    fn restore_viewer(&mut self, bookmark: ViewerBookmark) -> bool {
        let Some(viewer) = Viewer::restore(bookmark) else {
            self.warn("The game that was open cannot be shown again.");
            return false;
        };
        self.push_screen(ScreenState::Viewer(viewer));
        true
    }
}
