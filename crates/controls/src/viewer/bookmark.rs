//! The viewer as plain data, and back.

use quoridor_records::{GameTree, NodeId, ReadOptions, Reader};
use quoridor_rules::Player;
use serde::{Deserialize, Serialize};

use super::Viewer;
use super::open::Omissions;
use super::review::{ReviewBookmark, ReviewState};
use super::viewed_game::ViewedGame;
use crate::list::Kept;

/// How many changes can still be undone after a reload.
const KEPT_UNDO: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ViewerBookmark {
    games: Vec<GameBookmark>,
    index: usize,
    /// The way through the tree to the board.
    path: Vec<usize>,
    omissions: Omissions,
    is_analysing: bool,
    is_deletable: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct GameBookmark {
    record: String,
    /// The record and the path to the board before each of the last changes.
    earlier: Vec<(String, Vec<usize>)>,
    played_plies: usize,
    winner: Option<Player>,
    is_analysis: bool,
    kept: Option<Kept>,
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
            path: path_to(&self.viewed().tree, self.node),
            omissions: self.omissions.clone(),
            is_analysing: self.analysis.is_some(),
            is_deletable: self.is_deletable,
        }
    }

    /// Gives `None` if the bookmark makes no sense.
    pub(crate) fn restore(bookmark: ViewerBookmark) -> Option<Self> {
        let ViewerBookmark { games, index, path, omissions, is_analysing, is_deletable } = bookmark;
        let games: Vec<_> = games.into_iter().map(ViewedGame::restore).collect::<Option<_>>()?;
        let node = node_on(&games.get(index)?.tree, &path)?;
        let mut viewer = Self { games, index, node, omissions, analysis: None, is_deletable };
        if is_analysing {
            viewer.open_analysis();
        }
        Some(viewer)
    }
}

impl ViewedGame {
    fn bookmark(&self) -> GameBookmark {
        let text = |tree: &GameTree| self.opened.clone().with_tree(tree.clone()).to_string();
        let earlier = &self.earlier[self.earlier.len().saturating_sub(KEPT_UNDO)..];
        GameBookmark {
            record: text(&self.tree),
            earlier: earlier
                .iter()
                .map(|(tree, node)| (text(tree), path_to(tree, *node)))
                .collect(),
            played_plies: self.played.moves().len(),
            winner: self.winner,
            is_analysis: self.is_analysis,
            kept: self.kept.clone(),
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
        let read = |text: &str| Reader::new(text.as_bytes(), ReadOptions::new()).next()?.ok();
        let read_earlier = |(text, path): &(String, Vec<usize>)| {
            let tree = read(text)?.to_tree();
            node_on(&tree, path).map(|node| (tree, node))
        };
        let record = read(&bookmark.record)?;
        if bookmark.names.len() != record.game().start().player_count().get() {
            return None;
        }
        let mut game = Self {
            played: record.game().truncated(bookmark.played_plies),
            earlier: bookmark.earlier.iter().filter_map(read_earlier).collect(),
            winner: bookmark.winner,
            is_analysis: bookmark.is_analysis,
            kept: bookmark.kept,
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

/// Which child leads on from each node, on the way from the start to that one.
fn path_to(tree: &GameTree, node: NodeId) -> Vec<usize> {
    let nodes = std::iter::successors(Some(node), |&node| tree.parent(node));
    let place = |node| tree.children(tree.parent(node)?).iter().position(|&it| it == node);
    let mut path: Vec<_> = nodes.filter_map(place).collect();
    path.reverse();
    path
}

/// The node at the end of that path, if the tree has it.
fn node_on(tree: &GameTree, path: &[usize]) -> Option<NodeId> {
    path.iter().try_fold(tree.root(), |node, &place| tree.children(node).get(place).copied())
}
