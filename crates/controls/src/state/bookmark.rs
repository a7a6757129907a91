//! Where a person is, for a frontend that can be reloaded.

use quoridor_puzzles::{PuzzleId, Theme};
use serde::{Deserialize, Serialize};

use super::State;
use crate::effect::{Destination, Effect, Pick};
use crate::exercise::Place;
use crate::list::Subject;
use crate::manual::Manual;
use crate::screen_state::ScreenState;
use crate::setup::Editor;
use crate::start::{Start, StartBookmark};
use crate::viewer::{Path, Viewer};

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
    manual_page: Option<usize>,
    /// The name of the theme that is chosen for puzzles.
    theme: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum ScreenBookmark {
    Start(Box<StartBookmark>),
    /// The game that is in the save.
    SavedGame,
    /// The result of the last game.
    Result,
    /// A game on a server, by its link.
    Online(String),
    /// A game that the store has not taken, so that only the bookmark has all its moves.
    UnsavedGame(Box<Viewer>, Path),
    /// The viewer, the way to its board, and whether it is analysing.
    Viewer(Box<Viewer>, Path, bool),
    /// A list, and the index of the row in focus.
    List(Subject, usize),
    SetUp(Box<Editor>),
    /// An exercise. The attempt at it starts over.
    Exercise(Place),
}

impl State {
    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark {
            screen: self.bookmark_of(&self.screen),
            back_stack: self.back_stack.iter().map(|screen| self.bookmark_of(screen)).collect(),
            manual_page: self.manual.as_ref().map(Manual::page),
            theme: self.theme.map(|theme| theme.name().to_owned()),
        }
    }

    pub(crate) fn restore(&mut self, bookmark: Bookmark) {
        self.theme = bookmark.theme.as_deref().and_then(Theme::named);
        if !matches!(self.screen, ScreenState::Start(_)) {
            self.switch_to(ScreenState::Start(Start::new(&self.session)));
        }
        for screen in bookmark.back_stack.into_iter().chain([bookmark.screen]) {
            self.restore_screen(screen);
        }
        self.back_stack.retain(|screen| !matches!(screen, ScreenState::Start(_)));
        self.manual = bookmark.manual_page.map(Manual::at_page);
    }

    fn bookmark_of(&self, screen: &ScreenState) -> ScreenBookmark {
        match (screen, self.unsaved_game()) {
            (ScreenState::Viewer(viewer), _) => {
                let (copy, path) = viewer.bookmark();
                ScreenBookmark::Viewer(copy, path, viewer.is_analysing())
            }
            (ScreenState::SetUp(editor), _) => ScreenBookmark::SetUp(Box::new(editor.clone())),
            (ScreenState::Exercise(exercise), _) => ScreenBookmark::Exercise(exercise.place()),
            (ScreenState::Online(online), _) => {
                let link = online.client().link().map(ToString::to_string);
                ScreenBookmark::Online(link.unwrap_or_default())
            }
            (_, Some(table)) => {
                let (viewer, path) = Viewer::of_table(table).bookmark();
                ScreenBookmark::UnsavedGame(viewer, path)
            }
            (ScreenState::List(list), None) => {
                ScreenBookmark::List(list.subject.clone(), list.focus)
            }
            (ScreenState::Game(_), None) if self.session.unfinished().is_none() => {
                ScreenBookmark::Result
            }
            (ScreenState::Game(_), None) => ScreenBookmark::SavedGame,
            (ScreenState::Start(start), None) => ScreenBookmark::Start(Box::new(start.bookmark())),
        }
    }

    fn restore_screen(&mut self, screen: ScreenBookmark) {
        match screen {
            ScreenBookmark::SavedGame if self.session.unfinished().is_some() => {
                self.apply(Effect::Open(Destination::SavedGame));
            }
            ScreenBookmark::Result
                if self.session.unfinished().is_none() && self.session.latest().is_some() =>
            {
                self.show_game();
            }
            ScreenBookmark::SavedGame | ScreenBookmark::Result => {}
            ScreenBookmark::Start(start) => {
                self.switch_to(ScreenState::Start(Start::restored(*start, &self.session)));
            }
            ScreenBookmark::Online(link) => {
                self.apply(self.follow_game_link(&link).unwrap_or(Effect::Ignored));
            }
            ScreenBookmark::UnsavedGame(viewer, path) => {
                if self.restore_viewer(viewer.restored(&path, false)) {
                    self.warn("This game was not saved. Play on takes it up again.");
                }
            }
            ScreenBookmark::Viewer(viewer, path, is_analysing) => {
                self.restore_viewer(viewer.restored(&path, is_analysing));
            }
            ScreenBookmark::List(subject, focus) => {
                let list = self.list(subject, focus);
                self.push_screen(ScreenState::List(list));
            }
            ScreenBookmark::SetUp(editor) => self.push_screen(ScreenState::SetUp(*editor)),
            ScreenBookmark::Exercise(place) => {
                let effect = match (place, &self.screen) {
                    (Place::Training(number), _) => {
                        let pick =
                            PuzzleId::from_number(number).map_or(Pick::Waiting, Pick::Puzzle);
                        Effect::Open(Destination::Exercise(pick))
                    }
                    (Place::Review { ply }, ScreenState::Viewer(viewer)) => {
                        viewer.try_mistakes(ply)
                    }
                    (Place::Review { .. }, _) => Effect::Ignored,
                };
                self.apply(effect);
            }
        }
    }

    /// Says whether the viewer is open again.
    fn restore_viewer(&mut self, viewer: Option<Viewer>) -> bool {
        let Some(viewer) = viewer else {
            self.warn("The game that was open cannot be shown again.");
            return false;
        };
        self.push_screen(ScreenState::Viewer(viewer));
        true
    }
}
