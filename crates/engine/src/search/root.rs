//! The root of the search: iterative deepening, and a score and a line for the best moves.

use std::sync::atomic::Ordering::Relaxed;

use quoridor_bot_api::Report;
use quoridor_rules::{Move, Position, ZobristKey};

use super::node::Node;
use super::window::Window;
use super::worker::Worker;
use super::{PLY, Wanted, combine, winning_step};
use crate::evaluator::Evaluator;
use crate::priors::LOGIT;
use crate::score::{self, INFINITY, MAX_ESTIMATE, WIN};
use crate::transposition::{Bound, Entry};

/// After a proof, this many more nodes may look for a quicker win or a longer defence.
const NODES_AFTER_PROOF: u64 = 500_000;

/// A first move, with its score and the moves expected after it.
#[derive(Clone)]
pub(super) struct RootMove {
    mv: Move,
    score: i32,
    continuation: Vec<Move>,
}

/// The best moves that one iteration has found so far, the best first.
struct Iteration {
    depth: i32,
    wanted: Wanted,
    /// The widest window. Until the result is proved, it does not ask how soon a game ends.
    widest: Window,
    moves: Vec<RootMove>,
    /// The move that was being searched when the budget ran out.
    unfinished: Option<Move>,
}

impl Iteration {
    const fn capacity(&self) -> usize {
        self.wanted.lines + self.wanted.spare_lines
    }

    /// The score that a move has to beat to be among the best.
    fn threshold(&self) -> i32 {
        let last = self.moves.get(self.capacity() - 1).map_or(-INFINITY, |last| last.score);
        match (self.moves.first(), self.wanted.margin) {
            (Some(best), Some(margin)) => last.max(best.score - margin),
            _ => last,
        }
    }

    fn insert(&mut self, new: RootMove) {
        let place = self.moves.partition_point(|held| held.score >= new.score);
        self.moves.insert(place, new);
        self.moves.truncate(self.capacity());
        let threshold = self.threshold();
        self.moves.retain(|held| held.score >= threshold);
    }

    /// The best moves after this iteration was cut off, given those of the one before.
    fn salvage(mut self, mut previous: Vec<RootMove>) -> Vec<RootMove> {
        let Some(best) = self.moves.first() else { return previous };
        if score::is_loss(best.score) {
            // Not every defence has been tried. One that may hold is better than one that loses.
            if let (Some(mv), [old]) = (self.unfinished, &mut previous[..])
                && !score::is_loss(old.score)
            {
                *old = RootMove { mv, score: old.score, continuation: Vec::new() };
            }
            return previous;
        }
        if self.capacity() == 1 || previous.is_empty() {
            return self.moves;
        }
        // Several lines are compared at one depth. Only a win is worth the same at any.
        if score::is_win(best.score) && best.score > previous[0].score {
            previous.retain(|old| old.mv != best.mv);
            previous.insert(0, self.moves.swap_remove(0));
            previous.truncate(self.capacity());
        }
        previous
    }
}

impl<E: Evaluator> Worker<'_, '_, E> {
    /// Searches deeper and deeper, until the budget is spent or there is no more to learn.
    pub(super) fn run(&mut self) -> Vec<Report> {
        let request = self.shared.request;
        let root = Node::root(&request.root.position);
        let mut best = Vec::from_iter(self.known_win(&root));
        let mut finished_depth = 0;
        loop {
            // Whoever has come furthest shows the others where to go on.
            if let Some(deeper) = self.shared.deepest.beyond(finished_depth) {
                (finished_depth, best) = deeper;
                if self.concludes(&best, finished_depth) {
                    break;
                }
            }
            let depth = finished_depth + 1;
            self.depth = depth;
            let best_score = best.first().map_or(-INFINITY, |best| best.score);
            self.budget.set_extended(request.promised.is_some_and(|score| best_score < score));
            if !self.budget.allows(depth) {
                break;
            }
            let nodes_before = self.budget.nodes();
            let iteration = self.iterate(&root, &best, depth as i32 * PLY);
            if self.context.is_none() {
                self.shared.helper_nodes.fetch_add(self.budget.nodes() - nodes_before, Relaxed);
            }
            if self.budget.is_spent() {
                if let Some(deeper) = self.shared.deepest.beyond(finished_depth) {
                    if self.budget.resume() {
                        continue;
                    }
                    (finished_depth, best) = deeper;
                } else {
                    best = iteration.salvage(best);
                }
                break;
            }
            (finished_depth, best) = (depth, iteration.moves);
            self.shared.deepest.offer(depth, &best);
            if self.concludes(&best, depth) {
                break;
            }
        }
        if best.is_empty() {
            best.push(self.first_guess(&root));
        }
        self.remember_win(&root, &best[0]);
        self.reports(&best, finished_depth)
    }

    /// Reports a finished iteration, and says whether there is no more to learn.
    fn concludes(&mut self, best: &[RootMove], depth: u32) -> bool {
        let request = self.shared.request;
        let shown = &best[..best.len().min(request.wanted.lines)];
        self.report_progress(shown, depth);
        let Some(plies) = longest_proof(shown) else { return false };
        self.budget.limit_nodes(self.budget.nodes() + NODES_AFTER_PROOF);
        // Reductions hide some quicker wins from a search that is only as deep as this one.
        request.promised.is_none_or(|score| best[0].score >= score) && depth >= 3 * plies
    }

    /// The move with which an earlier search has proved this position won.
    fn known_win(&self, root: &Node) -> Option<RootMove> {
        let entry = self.shared.table.get(root.key.get())?;
        let score = entry.proof().filter(|&score| score::is_win(score))?;
        let mv = entry.best.filter(|&mv| root.position.check(mv).is_ok())?;
        Some(RootMove {
            mv: self.shared.request.root.stand_in(mv),
            score,
            continuation: Vec::new(),
        })
    }

    fn remember_win(&self, root: &Node, best: &RootMove) {
        if score::is_win(best.score) {
            let entry =
                Entry { best: Some(best.mv), bound: Bound::Lower, ..Entry::leaf(best.score) };
            self.shared.table.insert(root.key.get(), entry);
        }
    }

    /// The answer if there is no time to search at all.
    fn first_guess(&mut self, root: &Node) -> RootMove {
        let mut picker = self.move_picker(root);
        picker.admit(0);
        let mv = picker.next().map_or(Move::Pass, |(mv, _)| mv);
        RootMove { mv, score: self.evaluate(root), continuation: Vec::new() }
    }

    /// Searches the best moves of the previous iteration, and then the others by their priors.
    fn iterate(&mut self, root: &Node, previous: &[RootMove], depth: i32) -> Iteration {
        let wanted = self.shared.request.wanted;
        let is_proved = previous.first().is_some_and(|best| score::is_decisive(best.score));
        let beta = if is_proved { INFINITY } else { MAX_ESTIMATE + 1 };
        let widest = Window { alpha: -beta, beta };
        let mut iteration =
            Iteration { depth, wanted, widest, moves: Vec::new(), unfinished: None };
        let mut picker = self.move_picker(root);
        picker.admit(i32::MAX);

        for old in previous {
            let new = self.search_exactly(root, old.mv, old.score, &iteration);
            // The table may have dropped a part of a proof.
            let is_forgotten = match &new {
                Some(new) if score::is_loss(old.score) => new.score > old.score,
                Some(new) => score::is_win(old.score) && new.score < old.score,
                None => score::is_win(old.score),
            };
            if let Some(best) = if is_forgotten { Some(old.clone()) } else { new } {
                iteration.insert(best);
            }
        }
        while !self.budget.is_spent()
            && let Some((mv, gap)) = picker.next()
        {
            let reduction = gap * self.reduction_rate(depth, true) / LOGIT;
            let is_unlikely = depth > PLY && reduction > depth + self.parameters.skip_margin;
            if is_unlikely && !score::is_loss(iteration.threshold()) {
                break;
            }
            let is_twin = self.shared.request.root.stand_in(mv) != mv;
            if !is_twin && previous.iter().all(|old| old.mv != mv) {
                self.challenge(root, mv, reduction, &mut iteration);
                iteration.unfinished = self.budget.is_spent().then_some(mv);
            }
        }
        iteration
    }

    /// Searches a move that has not been among the best, and adds it to them if it is now.
    fn challenge(&mut self, root: &Node, mv: Move, reduction: i32, iteration: &mut Iteration) {
        let threshold = iteration.threshold();
        if threshold >= iteration.widest.beta {
            return;
        }
        let mut guess = 0;
        if threshold > -INFINITY {
            let alpha = threshold.max(iteration.widest.alpha);
            guess = self.scout(root, mv, iteration.depth - PLY, reduction, alpha);
            if guess <= threshold || self.budget.is_spent() {
                return;
            }
            if guess <= alpha {
                // It loses too, but may hold out longer.
                return iteration.insert(RootMove { mv, score: guess, continuation: Vec::new() });
            }
        }
        match self.search_exactly(root, mv, guess, iteration) {
            Some(new) => iteration.insert(new),
            // It is better, though there was no time to say by how much, or whether it loses.
            None if self.budget.is_spent() && threshold > -INFINITY && !score::is_loss(guess) => {
                iteration.insert(RootMove { mv, score: guess, continuation: Vec::new() });
            }
            None => {}
        }
    }

    /// The move with its exact score, unless that is too low to matter or the budget runs out.
    /// The search begins with an aspiration window around `guess`, and widens it as needed.
    fn search_exactly(
        &mut self,
        root: &Node,
        mv: Move,
        guess: i32,
        iteration: &Iteration,
    ) -> Option<RootMove> {
        let (threshold, widest) = (iteration.threshold(), iteration.widest);
        let full = Window { alpha: threshold.clamp(widest.alpha, widest.beta - 1), ..widest };
        let mut reach = self.parameters.aspiration_window;
        let mut window = full;
        if iteration.depth > 3 * PLY && full.contains(guess) && !score::is_decisive(guess) {
            window.alpha = full.alpha.max(guess - reach);
            window.beta = full.beta.min(guess + reach);
        }
        loop {
            let score = self.search_move(root, mv, iteration.depth - PLY, window);
            if self.budget.is_spent() {
                return None;
            }
            if window.contains(score) {
                let continuation = self.variations[1].iter().rev().copied().collect();
                return Some(RootMove { mv, score, continuation });
            }
            reach *= 2;
            if score <= window.alpha && window.alpha > full.alpha {
                window.alpha = full.alpha.max(score - reach);
            } else if score >= window.beta && window.beta < full.beta {
                window.beta = full.beta.min(score + reach);
            } else {
                // Beyond the widest window lie only proofs.
                let is_proof = !widest.contains(score) && score > threshold;
                return is_proof.then(|| RootMove { mv, score, continuation: Vec::new() });
            }
        }
    }

    fn report_progress(&mut self, moves: &[RootMove], depth: u32) {
        let report = combine(&self.reports(moves, depth));
        if let (Some(context), Some(report)) = (&mut self.context, report) {
            context.report_progress(&report);
        }
    }

    fn reports(&self, moves: &[RootMove], depth: u32) -> Vec<Report> {
        let percent = self.shared.request.wanted.score_percent;
        let report = |root_move: &RootMove| {
            Report::new(root_move.mv)
                .with_continuation(self.continuation(root_move))
                .with_score(score::scaled(root_move.score, percent))
                .with_depth(depth)
                .with_nodes(self.total_nodes())
                .with_proven(score::proven(root_move.score))
        };
        moves.iter().map(report).map(|it| self.shared.request.root.answer(it)).collect()
    }

    /// The moves after a first move. A proof's go on as far as they are known, and others end where
    /// they begin to repeat.
    fn continuation(&self, root_move: &RootMove) -> Vec<Move> {
        let mut moves = root_move.continuation.clone();
        let start = self.shared.request.root.position.after(root_move.mv);
        let Some(plies) = longest_proof(std::slice::from_ref(root_move)) else {
            moves.truncate(plies_until_repetition(start, &moves));
            return moves;
        };
        let mut position = moves.iter().fold(start, |position, &mv| position.after(mv));
        while moves.len() + 1 < plies as usize {
            let stored = || self.shared.table.get(ZobristKey::of(&position).get())?.best;
            match winning_step(&position)
                .or_else(stored)
                .or_else(|| position.sure_step().map(Move::Pawn))
            {
                Some(mv) if position.play(mv).is_ok() => moves.push(mv),
                _ => break,
            }
        }
        moves
    }
}

/// The plies of the longest line, if each is a win or a loss.
fn longest_proof(moves: &[RootMove]) -> Option<u32> {
    let least = moves.iter().map(|root_move| root_move.score.abs()).min()?;
    score::is_win(least).then(|| (WIN - least) as u32)
}

/// How many of the moves there are up to the first that brings back a position, with that one.
fn plies_until_repetition(start: Position, moves: &[Move]) -> usize {
    let mut seen = vec![start];
    for (played, &mv) in moves.iter().enumerate() {
        let next = seen[played].after(mv);
        if seen.contains(&next) {
            return played + 1;
        }
        seen.push(next);
    }
    moves.len()
}
