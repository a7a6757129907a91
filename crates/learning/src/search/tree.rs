//! One game's tree: going down to a leaf, and backing its value up.
//!
//! Only actions that have been tried have a node. The others all have the same value, so a method need
//! only compare the likeliest of them with the children.

use quoridor_rules::{Move, Position, ZobristKey};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::exact::Solver;
use super::gumbel::{self, Halving};
use super::{Method, SearchSettings, priors, puct};
use crate::Encoding;
use crate::targets::{Target, normalize};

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
    mv: Move,
    pub(super) prior: f32,
    /// The index of its row of priors. An exact node has none.
    row: Option<u32>,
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
#[derive(Debug, Default)]
pub(super) struct Nodes {
    pub(super) all: Vec<Node>,
    rows: Vec<f32>,
    actions: usize,
}

impl Nodes {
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
    fn prepare(&mut self, index: usize) {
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
    fn add_child(&mut self, parent: usize, action: u8, mv: Move) -> usize {
        let prior = std::mem::replace(&mut self.row(parent)[usize::from(action)], priors::CLOSED);
        self.all[parent].is_stale = true;
        let child = self.all.len();
        let next_sibling = std::mem::replace(&mut self.all[parent].first_child, child as u32);
        self.all.push(Node { action, mv, prior, next_sibling, ..Node::NEW });
        child
    }
}

#[derive(Debug)]
pub(super) struct Tree {
    root: Position,
    nodes: Nodes,
    /// The nodes of the simulation under way, from the root.
    path: Vec<usize>,
    /// The position at their end, while it waits for the network, and its legal actions.
    leaf: Option<Position>,
    mask: Vec<bool>,
    halving: Halving,
    solver: Solver,
    random: ChaCha8Rng,
}

impl Tree {
    pub(super) fn new(root: Position, seed: u64, game: usize) -> Self {
        // With the position, so that one seed does not give every move of a game the same noise.
        let mut random = ChaCha8Rng::seed_from_u64(seed ^ ZobristKey::of(&root).get());
        random.set_stream(game as u64);
        let (nodes, path, mask, halving, solver) = Default::default();
        Self { root, nodes, path, leaf: None, mask, halving, solver, random }
    }

    pub(super) fn begin(&mut self, encoding: &Encoding, settings: &SearchSettings) {
        self.nodes.all.push(Node::NEW);
        self.path.push(ROOT);
        self.mask.resize(encoding.action_count(), false);
        let root = self.root;
        self.judge(encoding, &root);
        if self.leaf.is_some() {
            let nodes = settings.simulations as usize + 1;
            self.nodes.actions = encoding.action_count();
            self.nodes.all.reserve_exact(nodes);
            self.nodes.rows.reserve_exact(nodes * encoding.action_count());
        }
    }

    /// The position that waits for the network, and its mask.
    pub(super) fn leaf(&self) -> Option<(&Position, &[bool])> {
        self.leaf.as_ref().map(|position| (position, self.mask.as_slice()))
    }

    /// Ends the simulation under way, and goes on until another needs the network or all are done.
    pub(super) fn accept(
        &mut self,
        encoding: &Encoding,
        settings: &SearchSettings,
        logits: &[f32],
        value: f32,
    ) {
        let (leaf, Nodes { all, rows, actions }) =
            (self.path[self.path.len() - 1], &mut self.nodes);
        (all[leaf].value, all[leaf].row) = (value, Some((rows.len() / *actions) as u32));
        priors::push(rows, logits, &self.mask);
        self.leaf = None;
        self.back_up(value);
        if leaf == ROOT {
            let row = self.nodes.row(ROOT);
            match settings.method {
                Method::Gumbel { considered, noise } => {
                    self.halving = Halving::new(
                        row,
                        considered,
                        noise,
                        settings.simulations,
                        &mut self.random,
                    );
                    priors::softmax(row);
                }
                Method::Puct { noise, alpha, .. } => {
                    priors::softmax(row);
                    puct::add_noise(row, noise, alpha, &mut self.random);
                }
            }
        }
        while self.leaf.is_none() && self.nodes.all[ROOT].visits <= settings.simulations {
            self.simulate(encoding, settings.method);
        }
    }

    /// Goes down to a new node or an exact one.
    fn simulate(&mut self, encoding: &Encoding, method: Method) {
        let (mut index, mut position) = (ROOT, self.root);
        self.path.truncate(1);
        loop {
            let node = self.nodes.all[index];
            if node.row.is_none() {
                return self.back_up(node.value);
            }
            let choice = if index == ROOT && matches!(method, Method::Gumbel { .. }) {
                self.halving.choose(&self.nodes)
            } else {
                self.nodes.prepare(index);
                match method {
                    Method::Gumbel { .. } => gumbel::choose(&self.nodes, index),
                    Method::Puct { exploration, .. } => {
                        puct::choose(&self.nodes, index, exploration)
                    }
                }
            };
            match choice {
                Choice::Child(child) => {
                    position.play_unchecked(self.nodes.all[child].mv);
                    self.path.push(child);
                    index = child;
                }
                Choice::Untried(action) => {
                    let mv =
                        encoding.unchecked_move(&position, action.into()).expect("the mask has it");
                    position.play_unchecked(mv);
                    self.path.push(self.nodes.add_child(index, action, mv));
                    return self.judge(encoding, &position);
                }
            }
        }
    }

    /// Scores the new node at the end of the path, or leaves it waiting for the network.
    #[inline]
    fn judge(&mut self, encoding: &Encoding, position: &Position) {
        if let Some(value) = self.solver.value(position) {
            self.nodes.all[self.path[self.path.len() - 1]].value = value;
            self.back_up(value);
        } else {
            self.mask.fill(false);
            encoding.write_mask(position, &mut self.mask);
            self.leaf = Some(*position);
        }
    }

    fn back_up(&mut self, mut value: f32) {
        for &index in self.path.iter().rev() {
            let node = &mut self.nodes.all[index];
            node.visits += 1;
            value = -value;
            node.q += (value - node.q) / node.visits as f32;
        }
    }

    pub(super) fn conclude(
        &mut self,
        encoding: &Encoding,
        settings: &SearchSettings,
        target: &mut Target<'_>,
    ) {
        let root = self.nodes.all[ROOT];
        *target.value = -root.q;
        *target.action = match settings.method {
            _ if root.row.is_none() => {
                let steps = self.solver.best_steps(&self.root).iter().map(Move::Pawn);
                let mut actions: Vec<_> =
                    steps.map(|mv| encoding.legal_action(&self.root, mv)).collect();
                if actions.is_empty() {
                    actions.extend(
                        self.root
                            .legal_moves()
                            .iter()
                            .map(|mv| encoding.legal_action(&self.root, mv)),
                    );
                }
                for &action in &actions {
                    target.policy[action] = 1.0;
                }
                actions[0]
            }
            Method::Gumbel { .. } => self.halving.conclude(&mut self.nodes, target.policy),
            Method::Puct { temperature, .. } => {
                puct::conclude(&self.nodes, temperature, &mut self.random, target.policy)
            }
        };
        normalize(target.policy);
    }
}

/// The item with the highest score, and of equal ones the last.
#[inline]
pub(super) fn best<T>(scored: impl Iterator<Item = (T, f32)>) -> T {
    let best = scored.reduce(|best, next| if next.1 >= best.1 { next } else { best });
    best.expect("a game that goes on has a legal move").0
}
