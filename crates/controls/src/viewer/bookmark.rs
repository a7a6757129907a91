//! The viewer as plain data, and back.

use quoridor_rules::{Move, Player};
use serde::{Deserialize, Serialize};

use super::Viewer;
use super::open::Omissions;
use super::review::{ReviewBookmark, ReviewState};
use super::viewed_game::ViewedGame;
use crate::record::read_record;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ViewerBookmark {
    games: Vec<GameBookmark>,
    index: usize,
    /// The moves that lead to the board.
    moves: Vec<Move>,
    omissions: Omissions,
    is_analysing: bool,
    is_past_game: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct GameBookmark {
    record: String,
    played_plies: usize,
    winner: Option<Player>,
    is_edited: bool,
    title: String,
    names: Vec<String>,
    person: Option<Player>,
    ending: Option<String>,
    resigned: Option<Player>,
    ambiguities: Vec<String>,
    review_state: Option<ReviewBookmark>,
}

impl Viewer {
    pub(crate) fn bookmark(&self) -> ViewerBookmark {
        ViewerBookmark {
            games: self.games.iter().map(ViewedGame::bookmark).collect(),
            index: self.index,
            moves: self.shown().moves().to_vec(),
            omissions: self.omissions.clone(),
            is_analysing: self.analysis.is_some(),
            is_past_game: self.is_past_game,
        }
    }

    /// Gives `None` if the bookmark makes no sense.
    pub(crate) fn restore(bookmark: ViewerBookmark) -> Option<Self> {
        let ViewerBookmark { games, index, moves, omissions, is_analysing, is_past_game } =
            bookmark;
        let games: Vec<_> = games.into_iter().map(ViewedGame::restore).collect::<Option<_>>()?;
        let node = games.get(index)?.node_after(&moves)?;
        let mut viewer = Self { games, index, node, omissions, analysis: None, is_past_game };
        if is_analysing {
            viewer.open_analysis();
        }
        Some(viewer)
    }
}

impl ViewedGame {
    fn bookmark(&self) -> GameBookmark {
        GameBookmark {
            record: self.opened.clone().with_tree(self.tree.clone()).to_string(),
            played_plies: self.played.moves().len(),
            winner: self.winner,
            is_edited: self.is_edited,
            title: self.title.clone(),
            names: self.names.clone(),
            person: self.person,
            ending: self.ending.clone(),
            resigned: self.resigned,
            ambiguities: self.ambiguities.clone(),
            review_state: self.review_state.as_ref().map(ReviewState::bookmark),
        }
    }

    fn restore(bookmark: GameBookmark) -> Option<Self> {
        let record = read_record(&bookmark.record)?;
        if bookmark.names.len() != record.game().start().player_count().get() {
            return None;
        }
        let mut game = Self {
            played: record.game().truncated(bookmark.played_plies),
            winner: bookmark.winner,
            is_edited: bookmark.is_edited,
            title: bookmark.title,
            names: bookmark.names,
            person: bookmark.person,
            ending: bookmark.ending,
            resigned: bookmark.resigned,
            ambiguities: bookmark.ambiguities,
            ..Self::of_record(record)
        };
        game.review_state =
            bookmark.review_state.and_then(|state| ReviewState::restore(state, game.game()));
        Some(game)
    }
}
