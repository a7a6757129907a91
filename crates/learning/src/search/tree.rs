//! One game's tree: going down to a leaf, and backing its value up.

use quoridor_rules::{Move, Position, ZobristKey};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::exact::Solver;
use super::gumbel::{self, Halving};
use super::nodes::{Choice, Nodes, ROOT};
use super::settings::{Method, SearchSettings};
use super::{priors, puct};
use crate::targets::{Target, normalize};
use crate::{Encoding, Error};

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
    pub(super) fn new(
        encoding: &Encoding,
        settings: &SearchSettings,
        root: &Position,
        game: usize,
    ) -> Result<Self, Error> {
        let nodes = Nodes::new(settings.simulations as usize + 1, encoding.action_count())
            .map_err(|_| {
                Error::Setting("there is no memory for so many games times simulations")
            })?;
        // With the position, so that one seed does not give every move of a game the same noise.
        let mut random = ChaCha8Rng::seed_from_u64(settings.seed ^ ZobristKey::of(root).get());
        random.set_stream(game as u64);
        let (path, mask) = (vec![ROOT], vec![false; encoding.action_count()]);
        let (halving, solver) = Default::default();
        Ok(Self { root: *root, nodes, path, leaf: None, mask, halving, solver, random })
    }

    pub(super) fn begin(&mut self, encoding: &Encoding) {
        let root = self.root;
        self.judge(encoding, &root);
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
        let leaf = self.path[self.path.len() - 1];
        self.nodes.evaluate(leaf, value, logits, &self.mask);
        self.leaf = None;
        self.back_up(value);
        if leaf == ROOT {
            let row = self.nodes.row(ROOT);
            match settings.method {
                Method::Gumbel { considered, noise } => {
                    let (simulations, random) = (settings.simulations, &mut self.random);
                    self.halving = Halving::new(row, considered, noise, simulations, random);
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
            _ if root.row.is_none() => self.conclude_exactly(encoding, target.policy),
            Method::Gumbel { .. } => self.halving.conclude(&mut self.nodes, target.policy),
            Method::Puct { temperature, .. } => {
                puct::conclude(&self.nodes, temperature, &mut self.random, target.policy)
            }
        };
        normalize(target.policy);
    }

    /// Marks the best moves of a root that needed no search, and gives the first.
    fn conclude_exactly(&mut self, encoding: &Encoding, policy: &mut [f32]) -> usize {
        let mut moves: Vec<_> = self.solver.best_steps(&self.root).iter().map(Move::Pawn).collect();
        if moves.is_empty() {
            moves.extend(self.root.legal_moves());
        }
        for &mv in &moves {
            policy[encoding.legal_action(&self.root, mv)] = 1.0;
        }
        encoding.legal_action(&self.root, moves[0])
    }
}
