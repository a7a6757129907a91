//! The principal variation search.
//!
//! The less likely a move is to be best, the less deep it is searched, and the least likely are
//! skipped. That never makes a false proof: a node skips moves only once it has one that does not
//! lose, and pruning answers with an evaluation, which is never a win or a loss.

use quoridor_rules::Move;

use super::blend::Blend;
use super::doubt::Doubt;
use super::node::Node;
use super::stall::Stall;
use super::window::{Adjustment, Window};
use super::worker::{MAX_PLY, Worker};
use super::{PLY, winning_step};
use crate::evaluator::Evaluator;
use crate::priors::LOGIT;
use crate::score::{self, DRAW, INFINITY, STEP, WIN};
use crate::transposition::{Bound, Entry};

/// How far the search of a node's moves has come.
struct MoveLoop {
    window: Window,
    depth: i32,
    best_score: i32,
    /// The best move, once one has raised alpha. While all moves lose, it is the longest defence.
    best_move: Option<Move>,
    /// The first few moves that caused no cutoff.
    failed: [Move; 8],
    tried: usize,
}

impl MoveLoop {
    const fn new(window: Window, depth: i32) -> Self {
        let failed = [Move::Pass; 8];
        Self { window, depth, best_score: -INFINITY, best_move: None, failed, tried: 0 }
    }

    const fn is_cut_off(&self) -> bool {
        self.best_score >= self.window.beta
    }
}

impl<E: Evaluator> Worker<'_, '_, E> {
    /// The score of a move for the player who makes it, with `depth` left after it.
    #[inline]
    pub(super) fn search_move(
        &mut self,
        parent: &Node,
        mv: Move,
        depth: i32,
        window: Window,
    ) -> i32 {
        if !self.take_node() {
            return DRAW;
        }
        let key = parent.key.after(&parent.position, mv);
        self.shared.table.prefetch(key.get());
        let stall = Stall::of(&parent.position, mv, self.parameters);
        let window = stall.map_or(window, |stall| stall.inner(window));
        let score = -self.search(&parent.child(mv, key), depth, window.negated());
        stall.map_or(score, |stall| stall.score(score))
    }

    /// Whether a move that is not expected to be best scores above `alpha`. It is searched to the
    /// full depth only if it does so at the reduced one.
    #[inline]
    pub(super) fn scout(
        &mut self,
        node: &Node,
        mv: Move,
        depth: i32,
        reduction: i32,
        alpha: i32,
    ) -> i32 {
        let score = self.search_move(node, mv, depth - reduction, Window::above(alpha));
        if score > alpha && reduction > 0 && depth > 0 {
            return self.search_move(node, mv, depth, Window::above(alpha));
        }
        score
    }

    /// The node's score for its mover. Outside the window it is only a bound.
    fn search(&mut self, node: &Node, depth: i32, window: Window) -> i32 {
        let (Node { position, key, ply, .. }, table) = (node, self.shared.table);
        self.variations[*ply as usize].clear();
        if position.winner().is_some() {
            return ply - WIN;
        }
        if let Some(home) = winning_step(position) {
            self.variations[*ply as usize].push(home);
            return WIN - ply - 1;
        }
        // Mate distance pruning: no result from here comes soon enough to matter.
        if window.alpha >= WIN - ply - 3 {
            return window.alpha;
        }
        if window.beta <= ply + 2 - WIN {
            return window.beta;
        }

        // Transposition table cutoff.
        let entry = table.get(key.get());
        let is_deep_enough =
            |entry: &Entry| entry.depth + self.parameters.table_slack.min(entry.depth) >= depth;
        if let Some(entry) = entry.filter(|entry| is_deep_enough(entry) && !window.is_pv()) {
            let score = score::delayed(entry.score, *ply);
            if entry.bound == Bound::Exact || entry.bound == window.bound_of(score) {
                return score;
            }
        }

        // A result that is already certain ends the search, unless the window asks for a quicker.
        let is_leaf = depth <= 0 || *ply >= MAX_PLY;
        let table_move = entry.and_then(|entry| entry.best);
        let proof = entry.map_or_else(|| self.race_result(node), |entry| entry.proof());
        if let Some(proof) = proof.map(|proof| score::delayed(proof, *ply)) {
            let is_enough = if proof > 0 { proof >= window.beta } else { proof <= window.alpha };
            if is_enough || is_leaf || proof == DRAW {
                return proof;
            }
            return self.improve_proof(node, table_move, proof, depth, window);
        }

        let evaluation = entry.map_or_else(|| self.evaluate(node), |entry| entry.evaluation);
        let estimate = entry.map_or(evaluation, |entry| entry.estimate());
        let depth_left = if is_leaf { 0 } else { self.prune(estimate, table_move, depth, window) };
        if depth_left <= 0 {
            if entry.is_none() {
                table.insert(key.get(), Entry::leaf(evaluation));
            }
            return estimate;
        }

        let blend = Blend::new(evaluation, self.evaluation_weight(depth_left));
        let MoveLoop { best_score, best_move, .. } =
            self.search_moves(node, table_move, depth_left, blend.inner(window));
        let best_score = blend.score(best_score);
        if !self.budget.is_spent() {
            let (best, bound) = (best_move.or(table_move), window.bound_of(best_score));
            let score = score::delayed(best_score, -ply);
            // The depth is that which was asked for, so that the same question is not searched again.
            table.insert(key.get(), Entry { best, score, bound, depth, evaluation });
        }
        best_score
    }

    /// How much a node's evaluation counts beside a search of that depth, in 256ths.
    #[inline]
    fn evaluation_weight(&self, depth: i32) -> i32 {
        let parameters = self.parameters;
        (parameters.blend_weight - parameters.blend_decay * depth / PLY).max(0)
    }

    /// The certain result, if walls can no longer change it.
    #[inline]
    fn race_result(&mut self, node: &Node) -> Option<i32> {
        let mut nodes = 0;
        let score = self.memory.races.result(&node.position, &mut nodes)?;
        self.budget.charge(nodes);
        if score != DRAW {
            self.shared.table.insert(node.key.get(), Entry::leaf(score));
        }
        Some(score)
    }

    /// Looks for a quicker end to a game whose result is certain. The answer is a proof again.
    fn improve_proof(
        &mut self,
        node: &Node,
        table_move: Option<Move>,
        proof: i32,
        depth: i32,
        mut window: Window,
    ) -> i32 {
        if score::is_win(proof) {
            window.alpha = window.alpha.max(proof - 1);
        } else {
            window.beta = window.beta.min(proof + 1);
        }
        let MoveLoop { best_score, best_move, .. } =
            self.search_moves(node, table_move, depth, window);
        if self.budget.is_spent() {
            return proof;
        }
        let bound = window.bound_of(best_score);
        let best = best_move.or(table_move);
        let mut entry = Entry { best, score: best_score, bound, depth, evaluation: 0 };
        if entry.proof().is_none_or(|score| score.abs() < proof.abs()) {
            entry = Entry { best: table_move, score: proof, bound: Bound::Exact, ..entry };
        }
        let stored = score::delayed(entry.score, -node.ply);
        self.shared.table.insert(node.key.get(), Entry { score: stored, ..entry });
        entry.score
    }

    /// The depth that a node deserves, given how far its estimate lies above the window. At 0 or
    /// less, the estimate is its score.
    #[inline]
    fn prune(&self, estimate: i32, table_move: Option<Move>, depth: i32, window: Window) -> i32 {
        let parameters = self.parameters;
        if window.is_pv() || window.asks_for_proof() {
            return depth;
        }
        // Reverse futility pruning, and short of that a reduction.
        let lead = estimate - window.beta;
        if lead >= parameters.futility_base + parameters.futility_per_ply * depth / PLY {
            return 0;
        }
        let mut reduction = lead.max(0) * parameters.lead_reduction / STEP;
        // Internal iterative reduction.
        if table_move.is_none() && depth > 2 * PLY {
            reduction += parameters.unknown_reduction;
        }
        depth - reduction
    }

    /// Searches a node's moves until one causes a cutoff, the transposition table's first.
    fn search_moves(
        &mut self,
        node: &Node,
        table_move: Option<Move>,
        depth: i32,
        window: Window,
    ) -> MoveLoop {
        let mut moves = MoveLoop::new(window, depth);
        let table_move = table_move.filter(|&mv| node.position.check(mv).is_ok());
        if let Some(mv) = table_move {
            self.try_move(node, mv, -self.parameters.table_move_extension, Doubt::NONE, &mut moves);
        }
        if !moves.is_cut_off() && !self.budget.is_spent() {
            self.try_other_moves(node, table_move, &mut moves);
        }
        if moves.is_cut_off() && !self.budget.is_spent() {
            self.update_history(node, &moves);
        }
        moves
    }

    /// The depth that a move loses for each logit by which its prior lies below the best.
    #[inline]
    pub(super) fn reduction_rate(&self, depth: i32, is_pv: bool) -> i32 {
        let parameters = self.parameters;
        let base = if is_pv { parameters.pv_reduction } else { parameters.reduction };
        (base + parameters.reduction_per_ply * depth.min(16 * PLY) / PLY).max(PLY / 8)
    }

    fn try_other_moves(&mut self, node: &Node, table_move: Option<Move>, moves: &mut MoveLoop) {
        let parameters = self.parameters;
        let rate = self.reduction_rate(moves.depth, moves.window.is_pv());
        let mut picker = self.move_picker(node);
        picker.admit((moves.depth + parameters.skip_margin).max(0) * LOGIT / rate);
        for mv in picker.waiting() {
            self.shared.table.prefetch(node.key.after(&node.position, mv).get());
        }
        // A forced move is searched deeper than one of many.
        let shared_reduction =
            (picker.breadth() - parameters.usual_breadth) * parameters.breadth_reduction / LOGIT;
        let mut admits_all = false;
        while !moves.is_cut_off() && !self.budget.is_spent() {
            // The unlikely moves get their turn only while all others lose.
            let is_lost = score::is_loss(moves.best_score);
            match picker.next() {
                Some((mv, _)) if Some(mv) == table_move => {}
                Some((mv, _)) if moves.tried == 0 => {
                    self.try_move(node, mv, shared_reduction, Doubt::NONE, moves);
                }
                Some((mv, gap)) if is_lost || !admits_all => {
                    // Late move reduction.
                    let reduction = (gap * rate / LOGIT + shared_reduction).max(0);
                    if !is_lost && reduction > moves.depth + parameters.skip_margin {
                        break;
                    }
                    self.try_move(
                        node,
                        mv,
                        reduction,
                        Doubt::of(gap, moves.depth, parameters),
                        moves,
                    );
                }
                None if is_lost && !admits_all => {
                    picker.admit(i32::MAX);
                    admits_all = true;
                }
                _ => break,
            }
        }
    }

    #[inline]
    fn try_move(
        &mut self,
        node: &Node,
        mv: Move,
        reduction: i32,
        doubt: Doubt,
        moves: &mut MoveLoop,
    ) {
        let extension = if let Move::Pawn(_) = mv { self.parameters.pawn_extension } else { 0 };
        let (window, depth) = (doubt.inner(moves.window), moves.depth - PLY + extension);
        let mut score;
        if moves.tried == 0 {
            score = self.search_move(node, mv, depth - reduction, window);
        } else {
            score = self.scout(node, mv, depth, reduction, window.alpha);
            // A null window gives only a bound, even where no depth is left.
            if window.contains(score) {
                score = self.search_move(node, mv, depth, window);
            }
        }
        if self.budget.is_spent() {
            return;
        }

        let (score, window) = (doubt.score(score), moves.window);
        if score > moves.best_score {
            moves.best_score = score;
            moves.best_move = (score > window.alpha || score::is_loss(score)).then_some(mv);
        }
        if score >= window.beta {
            return;
        }
        if score > window.alpha {
            moves.window.alpha = score;
            self.extend_variation(node.ply, mv);
        }
        if let Some(slot) = moves.failed.get_mut(moves.tried) {
            *slot = mv;
        }
        moves.tried += 1;
    }

    /// Makes `mv`, and then the variation that was found after it, the variation from that ply.
    fn extend_variation(&mut self, ply: i32, mv: Move) {
        let ply = ply as usize;
        self.variations.swap(ply, ply + 1);
        self.variations[ply].push(mv);
        self.variations[ply + 1].clear();
    }

    /// Rewards the move that caused a cutoff, and punishes those that were tried in vain. If it
    /// was the first, the order was right and nothing changes.
    fn update_history(&mut self, node: &Node, moves: &MoveLoop) {
        let Some(best) = moves.best_move.filter(|_| moves.tried > 0) else { return };
        let (mover, history) = (node.position.turn(), &mut self.memory.history);
        let reward = self.parameters.history_reward * moves.depth / PLY;
        let penalty = self.parameters.history_penalty * moves.depth / PLY;
        history.update(mover, node.last_move, best, reward);
        for &mv in moves.failed.iter().take(moves.tried) {
            history.update(mover, node.last_move, mv, -penalty);
        }
    }
}
