//! A past game or an analysis, as a list shows it and the viewer changes it.

use std::time::SystemTime;

use quoridor_session::{Analysis, Colour, PastGame, Viewpoint};
use serde::{Deserialize, Serialize};

use crate::facing::Facing;
use crate::{Board, Thumbnail, words};

/// Something that the session keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Kept {
    Game(PastGame),
    Analysis(Analysis),
}

impl Kept {
    pub(crate) fn label(&self) -> String {
        match self {
            Self::Game(game) => words::game_result(game),
            Self::Analysis(analysis) => words::name(analysis.name()),
        }
    }

    pub(crate) fn time(&self) -> Option<SystemTime> {
        match self {
            Self::Game(game) => game.end_time(),
            Self::Analysis(analysis) => analysis.start_time(),
        }
    }

    /// A game's length in words.
    pub(crate) fn length(&self) -> Option<String> {
        Some(words::count(self.game()?.table().game().moves().len(), "move"))
    }

    pub(crate) fn game(&self) -> Option<&PastGame> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }

    /// A game's winner, and its final position.
    pub(crate) fn end(&self) -> Option<(Colour, Thumbnail)> {
        let (table, viewpoint) = (self.game()?.table(), self.game()?.viewpoint());
        let thumbnail = Thumbnail::of(table.position(), Facing::new(table.position(), viewpoint));
        Some((viewpoint.colour(table.outcome()?.winner), thumbnail))
    }

    /// The board at the end of the main line.
    pub(crate) fn board(&self) -> Option<Board> {
        let (game, viewpoint) = match self {
            Self::Game(game) => (game.table().game().clone(), game.viewpoint()),
            Self::Analysis(analysis) => {
                let record = analysis.to_record()?;
                (record.game().clone(), Viewpoint::of_record(&record))
            }
        };
        Some(Board::of_game(&game, Facing::new(game.start(), viewpoint)))
    }
}
