//! Where a person is, for a frontend that can be reloaded.

use serde::{Deserialize, Serialize};

use crate::effect::Effect;
use crate::manual::Manual;
use crate::state::{Place, State};
use crate::viewer::{Viewer, ViewerBookmark};

/// What is open and is not in the save: the screen, the viewer's games with their reviews, and the
/// page of the manual.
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
}

impl State {
    pub(crate) fn bookmark(&self) -> Bookmark {
        let place = match (&self.place, self.unsaved_game()) {
            (Place::Viewer(viewer), _) => PlaceBookmark::Viewer(viewer.bookmark()),
            (_, Some(table)) => PlaceBookmark::UnsavedGame(Viewer::of_table(table).bookmark()),
            (Place::Game(_), None) => PlaceBookmark::SavedGame,
            (Place::Start(_), None) => PlaceBookmark::Start,
        };
        Bookmark { place, manual_page: self.manual.as_ref().map(Manual::page) }
    }

    pub(crate) fn restore(&mut self, bookmark: Bookmark) {
        match bookmark.place {
            PlaceBookmark::SavedGame if self.session.unfinished().is_some() => {
                self.apply(Effect::Resume);
            }
            PlaceBookmark::SavedGame | PlaceBookmark::Start => {}
            PlaceBookmark::UnsavedGame(viewer) => {
                if self.restore_viewer(viewer) {
                    self.warn("This game was not saved. Play on takes it up again.");
                }
            }
            PlaceBookmark::Viewer(viewer) => _ = self.restore_viewer(viewer),
        }
        self.manual = bookmark.manual_page.map(Manual::at_page);
    }

    /// Says whether the viewer is open again.
    fn restore_viewer(&mut self, bookmark: ViewerBookmark) -> bool {
        let Some(viewer) = Viewer::restore(bookmark) else {
            self.warn("The game that was open cannot be shown again.");
            return false;
        };
        self.apply(Effect::View(viewer))
    }
}
