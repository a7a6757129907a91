//! Where the viewer's work goes: to its past game, to a kept analysis, or to a file.

use quoridor_session::{Analysis, Session, SessionError};

use super::review::ReviewState;
use super::{ViewedGame, Viewer};
use crate::effect::{Effect, Request};
use crate::kept::Kept;

impl Viewer {
    /// Has the board kept although no move was made on it, as when its position was set up.
    pub(crate) fn changed(mut self) -> Self {
        self.viewed_mut().has_changed = true;
        self
    }

    /// Gives the session what has changed, and says whether anything had. A past game keeps its own
    /// side lines, and any other game becomes an analysis.
    pub(crate) fn keep_changes(&mut self, session: &mut Session) -> Result<bool, SessionError> {
        let viewed = self.viewed_mut();
        if !std::mem::take(&mut viewed.has_changed) {
            return Ok(false);
        }
        let record = viewed.record();
        viewed.kept = Some(match &viewed.kept {
            Some(Kept::Game(old)) if old.table().game() == record.game() => {
                let mut new = old.clone().with_record(&record)?;
                if let Some(review) = viewed.review_state.as_ref().and_then(ReviewState::to_bytes) {
                    new = new.with_review(review);
                }
                session.update_past_game(old, &new);
                Kept::Game(new)
            }
            Some(Kept::Analysis(earlier)) => {
                Kept::Analysis(session.keep_analysis(&ViewedGame::named(record), Some(earlier))?)
            }
            _ => Kept::Analysis(session.keep_analysis(&ViewedGame::named(record), None)?),
        });
        Ok(true)
    }

    /// If the analysis from a file is also among the kept ones, lets its changes go there.
    pub(crate) fn find_kept_analysis(&mut self, session: &mut Session) {
        let viewed = self.viewed_mut();
        if viewed.opened.tag(Analysis::TAG).is_some() {
            let text = viewed.record().to_string();
            let same = session.analyses().items.into_iter().find(|kept| kept.text() == text);
            viewed.kept = same.map(Kept::Analysis);
        }
    }

    /// Whether the board is kept under a name of its own, which a past game is not.
    pub(crate) fn has_name(&self) -> bool {
        self.analysis.is_some() && !matches!(self.viewed().kept, Some(Kept::Game(_)))
    }

    pub(crate) fn rename(&mut self, name: &str) -> Effect {
        let viewed = self.viewed_mut();
        viewed.opened = viewed.opened.clone().with_tag(Analysis::TAG, name);
        name.clone_into(&mut viewed.title);
        viewed.has_changed = true;
        Effect::Handled
    }

    pub(crate) fn set_file(&mut self, file: &str) {
        self.viewed_mut().file = Some(file.to_owned());
    }

    pub(super) fn save_file(&self) -> Effect {
        let viewed = self.viewed();
        let bytes = viewed.record().to_string().into_bytes();
        Effect::Request(match viewed.file.clone() {
            Some(name) => Request::SaveFile { name, bytes, replaces: true },
            None if viewed.is_analysis => Request::new_file("quoridor-analysis.txt", bytes),
            None => Request::new_file("quoridor-game.txt", bytes),
        })
    }
}
