//! Where a person is, for a frontend that can be reloaded.

use quoridor_rules::{Player, Position};
use serde::{Deserialize, Serialize};

use crate::effect::{Destination, Effect};
use crate::facing::Facing;
use crate::history::History;
use crate::manual::Manual;
use crate::place::Place;
use crate::setup::Editor;
use crate::start::Start;
use crate::state::State;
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
    place: PlaceBookmark,
    behind: Vec<PlaceBookmark>,
    last_analysis: Option<ViewerBookmark>,
    manual_page: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum PlaceBookmark {
    Start,
    /// The game that is in the save.
    SavedGame,
    /// A game that the store has not taken, so that only the bookmark has all its moves.
    UnsavedGame(ViewerBookmark),
    Viewer(ViewerBookmark),
    /// With the game in focus.
    History(usize),
    /// With the player at the bottom.
    SetUp(Box<Position>, Player),
    /// With its link. It begins again.
    Puzzle(String),
    /// Mistakes that were being tried again. The review behind them opens in their place.
    Mistakes,
}

impl State {
    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark {
            place: self.bookmark_of(&self.place),
            behind: self.behind.iter().map(|place| self.bookmark_of(place)).collect(),
            last_analysis: self.last_analysis.as_ref().map(Viewer::bookmark),
            manual_page: self.manual.as_ref().map(Manual::page),
        }
    }

    pub(crate) fn restore(&mut self, bookmark: Bookmark) {
        if !matches!(self.place, Place::Start(_)) {
            self.go(Place::Start(Start::new(&self.session)));
        }
        for place in bookmark.behind.into_iter().chain([bookmark.place]) {
            self.restore_place(place);
        }
        self.behind.retain(|place| !matches!(place, Place::Start(_)));
        self.last_analysis = bookmark.last_analysis.and_then(Viewer::restore);
        self.manual = bookmark.manual_page.map(Manual::at_page);
    }

    fn bookmark_of(&self, place: &Place) -> PlaceBookmark {
        match (place, self.unsaved_game()) {
            (Place::Viewer(viewer), _) => PlaceBookmark::Viewer(viewer.bookmark()),
            (Place::SetUp(editor), _) => {
                let bottom = if editor.facing().is_turned() { Player::Two } else { Player::One };
                PlaceBookmark::SetUp(Box::new(*editor.position()), bottom)
            }
            (Place::Exercise(exercise), _) => {
                exercise.link().map_or(PlaceBookmark::Mistakes, PlaceBookmark::Puzzle)
            }
            (_, Some(table)) => PlaceBookmark::UnsavedGame(Viewer::of_table(table).bookmark()),
            (Place::History(history), None) => PlaceBookmark::History(history.focus()),
            (Place::Game(_), None) => PlaceBookmark::SavedGame,
            (Place::Start(_), None) => PlaceBookmark::Start,
        }
    }

    fn restore_place(&mut self, place: PlaceBookmark) {
        match place {
            PlaceBookmark::SavedGame if self.session.unfinished().is_some() => {
                self.apply(Effect::Open(Destination::SavedGame));
            }
            PlaceBookmark::SavedGame | PlaceBookmark::Start | PlaceBookmark::Mistakes => {}
            PlaceBookmark::UnsavedGame(viewer) => {
                if self.restore_viewer(viewer) {
                    self.warn("This game was not saved. Play on takes it up again.");
                }
            }
            PlaceBookmark::Viewer(viewer) => _ = self.restore_viewer(viewer),
            PlaceBookmark::History(focus) => {
                let history = History::new(&mut self.session, focus, self.frontend.utc_offset);
                self.enter(Place::History(history));
            }
            PlaceBookmark::SetUp(position, bottom) => {
                self.enter(Place::SetUp(Editor::new(
                    *position,
                    Facing::for_player(&position, bottom),
                )));
            }
            PlaceBookmark::Puzzle(link) => {
                let effect = self.show(open::link(&link));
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
        self.enter(Place::Viewer(viewer));
        true
    }
}
