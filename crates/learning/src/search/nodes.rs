//! The nodes of one game's tree.
//!
//! Only actions that have been tried have a node. The others all have the same value, so a method need
//! only compare the likeliest of them with the children.

use std::collections::TryReserveError;

use quoridor_rules::Move;

use super::priors;

pub(super) const ROOT: usize = 0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The simulations that have come here, of which the first made the node.
    pub(super) visits: u32,
    /// Their mean value, for the player whose move leads here.
    pub(super) q: f32,
    /// The network's value, or the exact one.
    pub(super) value: f32,
    /// The action that leads here, with its move and its prior.
    pub(super) action: u8,
    pub(super) mv: Move,
    pub(super) prior: f32,
    /// The index of its row of priors. An exact node has none.
    pub(super) row: Option<u32>,
    /// The likeliest action without a node, its prior, and the priors of all such together.
    pub(super) untried: Option<u8>,
    pub(super) untried_prior: f32,
    pub(super) untried_total: f32,
    /// Whether those three must be worked out anew.
    is_stale: bool,
    /// These are 0 if there is none, since the root is no child.
    first_child: u32,
    next_sibling: u32,
}

impl Node {
    const NEW: Self = Self {
        visits: 0,
        q: 0.0,
        value: 0.0,
        action: 0,
        mv: Move::Pass,
        prior: 1.0,
        row: None,
        untried: None,
        untried_prior: 0.0,
        untried_total: 0.0,
        is_stale: true,
        first_child: 0,
        next_sibling: 0,
    };
}

/// Where a simulation goes from a node.
#[derive(Clone, Copy, Debug)]
pub(super) enum Choice {
    Child(usize),
    Untried(u8),
}

/// The nodes of a tree, with their priors.
#[derive(Debug)]
pub(super) struct Nodes {
    pub(super) all: Vec<Node>,
    rows: Vec<f32>,
    actions: usize,
}

impl Nodes {
    /// A root, with room for that many nodes in all.
    pub(super) fn new(capacity: usize, actions: usize) -> Result<Self, TryReserveError> {
        let (mut all, mut rows) = (Vec::new(), Vec::new());
        all.try_reserve_exact(capacity)?;
        rows.try_reserve_exact(capacity * actions)?;
        all.push(Node::NEW);
        Ok(Self { all, rows, actions })
    }

    /// Gives a leaf the network's answer.
    #[inline]
    pub(super) fn evaluate(&mut self, leaf: usize, value: f32, logits: &[f32], mask: &[bool]) {
        self.all[leaf].value = value;
        self.all[leaf].row = Some((self.rows.len() / self.actions) as u32);
        priors::push(&mut self.rows, logits, mask);
    }

    /// Each child of a node, with its index.
    #[inline]
    pub(super) fn children(&self, parent: usize) -> impl Iterator<Item = (usize, &Node)> + Clone {
        let node = |index: u32| (index != 0).then(|| (index as usize, &self.all[index as usize]));
        std::iter::successors(node(self.all[parent].first_child), move |(_, it)| {
            node(it.next_sibling)
        })
    }

    /// The row of a node that is not exact.
    pub(super) fn row(&mut self, node: usize) -> &mut [f32] {
        let row = self.all[node].row.expect("an exact node is not searched") as usize;
        &mut self.rows[row * self.actions..][..self.actions]
    }

    /// Brings a node's priors and its untried action up to date, which is put off until they are needed.
    pub(super) fn prepare(&mut self, index: usize) {
        let Node { is_stale, visits, .. } = self.all[index];
        if !is_stale {
            return;
        }
        let row = self.row(index);
        if index != ROOT && visits == 1 {
            priors::softmax(row);
        }
        let (action, total) = (priors::likeliest(row), priors::open_total(row));
        let prior = action.map_or(0.0, |action| row[action]);
        let node = &mut self.all[index];
        node.is_stale = false;
        (node.untried, node.untried_prior, node.untried_total) =
            (action.map(|it| it as u8), prior, total);
    }

    /// Gives an untried action its node.
    pub(super) fn add_child(&mut self, parent: usize, action: u8, mv: Move) -> usize {
        let prior = std::mem::replace(&mut self.row(parent)[usize::from(action)], priors::CLOSED);
        self.all[parent].is_stale = true;
        let child = self.all.len();
        let next_sibling = std::mem::replace(&mut self.all[parent].first_child, child as u32);
        self.all.push(Node { action, mv, prior, next_sibling, ..Node::NEW });
        child
    }
}

/// The item with the highest score, and of equal ones the last.
#[inline]
pub(super) fn best<T>(scored: impl Iterator<Item = (T, f32)>) -> T {
    let best = scored.reduce(|best, next| if next.1 >= best.1 { next } else { best });
    best.expect("a game that goes on has a legal move").0
}
