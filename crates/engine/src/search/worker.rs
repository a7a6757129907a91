//! What one thread of the search owns.

use std::sync::atomic::Ordering::Relaxed;

use quoridor_bot_api::Context;
use quoridor_rules::Move;

use super::Shared;
use super::history::History;
use super::move_picker::MovePicker;
use super::node::{Node, Views};
use crate::budget::Budget;
use crate::evaluator::Evaluator;
use crate::parameters::Parameters;
use crate::races::Races;
use crate::score::MAX_ESTIMATE;

/// No line is searched further than this many plies.
pub(super) const MAX_PLY: i32 = 128;

/// What a thread keeps from one search to the next.
pub(super) struct ThreadMemory {
    pub(super) history: History,
    pub(super) races: Races,
}

impl ThreadMemory {
    pub(super) fn new() -> Self {
        Self { history: History::new(), races: Races::default() }
    }
}

pub(super) struct Worker<'a, 'c, E: Evaluator> {
    pub(super) shared: &'a Shared<'a, E>,
    pub(super) parameters: &'a Parameters,
    pub(super) memory: &'a mut ThreadMemory,
    pub(super) budget: Budget,
    /// The depth of the iteration that it is in.
    pub(super) depth: u32,
    /// Only the main thread has the caller's context.
    pub(super) context: Option<&'a mut Context<'c>>,
    /// For each ply, the principal variation from the node being searched there, last move first.
    pub(super) variations: Vec<Vec<Move>>,
    views: Views<E::View>,
}

impl<'a, 'c, E: Evaluator> Worker<'a, 'c, E> {
    pub(super) fn new(
        shared: &'a Shared<'a, E>,
        memory: &'a mut ThreadMemory,
        budget: Budget,
        context: Option<&'a mut Context<'c>>,
    ) -> Self {
        let variations = vec![Vec::new(); MAX_PLY as usize + 1];
        Self {
            shared,
            parameters: shared.request.parameters,
            memory,
            budget,
            depth: 1,
            context,
            variations,
            views: Views::new(shared.evaluator, &shared.request.root.position),
        }
    }

    /// Counts a node, unless the search has to end, or another thread has finished this iteration.
    #[inline]
    pub(super) fn take_node(&mut self) -> bool {
        let is_stopped = || match &self.context {
            Some(context) => context.should_stop(),
            None => self.shared.is_over.load(Relaxed),
        };
        self.budget.take_node_unless(is_stopped, || self.shared.deepest.depth() >= self.depth)
    }

    /// The nodes of all threads, as the main thread sees them.
    pub(super) fn total_nodes(&self) -> u64 {
        self.budget.nodes() + self.shared.helper_nodes.load(Relaxed)
    }

    /// The evaluator's score, with a few hundredths of noise that depend on the seed.
    #[inline]
    pub(super) fn evaluate(&mut self, node: &Node) -> i32 {
        let evaluator = self.shared.evaluator;
        let noise = (scramble(node.key.get() ^ self.shared.request.seed) % 7) as i32 - 3;
        let score = evaluator.score(self.views.of(evaluator, node), &node.position);
        (score + noise).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// The node's moves, by the evaluator's priors as the history corrects them, tilted towards walls.
    #[inline]
    pub(super) fn move_picker(&mut self, node: &Node) -> MovePicker {
        let (evaluator, mover) = (self.shared.evaluator, node.position.turn());
        let mut priors = evaluator.priors(self.views.of(evaluator, node), &node.position);
        self.memory.history.correct(&mut priors, mover, node.last_move, self.parameters);
        for (_, prior) in priors.pawn_moves_mut() {
            *prior -= self.parameters.pawn_prior_loss as i16;
        }
        MovePicker::new(priors)
    }
}

/// The finaliser of `SplitMix64`, which spreads every bit of its input over the result.
const fn scramble(mut x: u64) -> u64 {
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}
