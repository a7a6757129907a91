use std::sync::Arc;

use pyo3::prelude::*;
use quoridor_records::{GameTree, NodeId};

use crate::game::Game;

/// A place in a record: the start, or the position after one of its moves.
#[pyclass(module = "quoridor_rs", frozen)]
pub(crate) struct Node {
    tree: Arc<GameTree>,
    id: NodeId,
}

impl Node {
    pub(crate) fn root(tree: GameTree) -> Self {
        Self { id: tree.root(), tree: Arc::new(tree) }
    }
}

#[pymethods]
impl Node {
    /// The move that leads here, or `None` at the start.
    #[getter]
    fn r#move(&self) -> Option<String> {
        self.tree.last_move(self.id).map(|mv| mv.to_string())
    }

    /// The comment on that move, or at the start on the game.
    #[getter]
    fn comment(&self) -> Option<&str> {
        self.tree.comment(self.id)
    }

    /// Signs such as `!?`, with spaces between them.
    #[getter]
    fn signs(&self) -> Option<&str> {
        self.tree.signs(self.id)
    }

    /// The first continues this line, and each of the others starts a side line.
    #[getter]
    fn children(&self) -> Vec<Self> {
        let child = |&id| Self { tree: Arc::clone(&self.tree), id };
        self.tree.children(self.id).iter().map(child).collect()
    }

    /// The game as far as here.
    #[getter]
    fn game(&self) -> Game {
        Game(self.tree.game_at(self.id))
    }

    fn __repr__(&self) -> String {
        format!("<Node {}>", self.r#move().as_deref().unwrap_or("at the start"))
    }
}
