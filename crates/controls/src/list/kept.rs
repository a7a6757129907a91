//! A row of a list.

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
    pub(super) fn label(&self) -> String {
        match self {
            Self::Game(game) => words::game_result(game),
            Self::Analysis(analysis) => words::name(analysis.name()),
        }
    }

    pub(super) fn time(&self) -> Option<SystemTime> {
        match self {
            Self::Game(game) => game.end_time(),
            Self::Analysis(analysis) => analysis.start_time(),
        }
    }

    /// A game's length in words.
    pub(super) fn length(&self) -> Option<String> {
        Some(words::count(self.game()?.table().game().moves().len(), "move"))
    }

    pub(super) fn game(&self) -> Option<&PastGame> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }

    /// A game's winner, and its final position.
    pub(super) fn end(&self) -> Option<(Colour, Thumbnail)> {
        let (table, viewpoint) = (self.game()?.table(), self.game()?.viewpoint());
        let thumbnail = Thumbnail::of(table.position(), Facing::new(table.position(), viewpoint));
        Some((viewpoint.colour(table.outcome()?.winner), thumbnail))
    }

    /// The board at the end of the main line.
    pub(super) fn board(&self) -> Option<Board> {
        let record = match self {
            Self::Game(game) => game.to_record(),
            Self::Analysis(analysis) => analysis.to_record()?,
        };
        let facing = Facing::new(record.game().start(), Viewpoint::of_record(&record));
        Some(Board::of_game(record.game(), facing))
    }
}
