//! Places in a tree that hold across a reload, and the check of a viewer that comes back from one.

use quoridor_records::{GameTree, NodeId};
use serde::{Deserialize, Serialize};

use super::Viewer;
use super::viewed_game::ViewedGame;

/// How many changes can still be undone after a reload.
const KEPT_UNDO: usize = 10;

/// Which child leads on from each node, on the way from the start of a tree to one of its nodes.
/// Unlike a [`NodeId`], it means the same in a tree that was written and read again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Path(Vec<usize>);

impl Path {
    pub(super) fn to(node: NodeId, tree: &GameTree) -> Self {
        let nodes = std::iter::successors(Some(node), |&node| tree.parent(node));
        let place = |node| tree.children(tree.parent(node)?).iter().position(|&it| it == node);
        let mut places: Vec<_> = nodes.filter_map(place).collect();
        places.reverse();
        Self(places)
    }

    /// The node at its end, or the root if the tree has none there.
    pub(super) fn node(&self, tree: &GameTree) -> NodeId {
        let child = |node, &place: &usize| tree.children(node).get(place).copied();
        self.0.iter().try_fold(tree.root(), child).unwrap_or(tree.root())
    }
}

impl Viewer {
    /// A copy to serialise, and the way to the board.
    pub(crate) fn bookmark(&self) -> (Box<Self>, Path) {
        let mut copy = self.clone();
        for game in &mut copy.games {
            game.earlier.drain(..game.earlier.len().saturating_sub(KEPT_UNDO));
        }
        (Box::new(copy), Path::to(self.node, &self.viewed().tree))
    }

    /// Takes up a viewer that was deserialised. Gives `None` if it makes no sense.
    pub(crate) fn restored(mut self, path: &Path, is_analysing: bool) -> Option<Self> {
        self.node = path.node(&self.games.get(self.index)?.tree);
        if !self.games.iter().all(ViewedGame::is_sound) {
            return None;
        }
        if is_analysing {
            self.open_analysis();
        }
        Some(self)
    }
}

impl ViewedGame {
    /// Whether its parts are all about one game.
    fn is_sound(&self) -> bool {
        let start = self.played.start();
        let fits = |tree: &GameTree| {
            tree.start() == start && tree.main_line().moves().starts_with(self.played.moves())
        };
        fits(&self.tree)
            && self.earlier.iter().all(|(tree, _)| fits(tree))
            && self.facing.fits(start)
            && self.names.len() == start.player_count().get()
            && self.review_state.as_ref().is_none_or(|it| *it.game() == self.game())
    }
}
