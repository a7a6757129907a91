//! The principal variation search.
//!
//! The less likely a move is to be best, the less deep it is searched, and the least likely are
//! skipped. That never makes a false proof: a node skips moves only once it has one that does not
//! lose, and no score is made up from the window.

use quoridor_rules::Move;

use super::order::{Candidate, take_best};
use super::{Node, PLY, Search, winning_step};
use crate::evaluator::{Evaluator, NAT};
use crate::key::scramble;
use crate::score::{self, DRAW, INFINITY, MAX_ESTIMATE, SURE, WIN};
use crate::table::{Bound, Entry};

/// The depth that a move loses for each [`NAT`] that its prior lies below the best.
const REDUCTION: i32 = PLY * 19 / 16;
const MAIN_LINE_REDUCTION: i32 = PLY * 14 / 16;

/// A move is skipped if its reduction exceeds the depth by this much.
const SKIP_MARGIN: i32 = PLY / 4;

/// How far, for each ply of depth and one more, an estimate must exceed the window to be trusted.
const FUTILITY: i32 = 100;

/// The most that one refutation changes the history.
const MAX_REWARD: i32 = 2048;

/// The best move of a node so far, and the window that is left.
struct Progress {
    alpha: i32,
    beta: i32,
    score: i32,
    best: Option<Move>,
    /// The first few moves that did not end the search of this node.
    failed: [Move; 8],
    tried: usize,
}

impl<E: Evaluator> Search<'_, '_, E> {
    /// The score, for the player who then moves, of the position that `mv` leads to.
    fn visit(
        &mut self,
        parent: &Node<'_, E::View>,
        mv: Move,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        if !self.budget.take_node(self.context) {
            return DRAW;
        }
        let (key, ply) = (parent.key.after(parent.position, mv), parent.ply + 1);
        // Asked for early, so that the move is made while the memory answers.
        let bucket = self.memory.table.bucket(key);
        let mut position = *parent.position;
        position.play_unchecked(mv);
        if position.winner().is_some() {
            return ply - WIN;
        }
        if winning_step(&position).is_some() {
            return WIN - ply - 1;
        }
        let reversible = if matches!(mv, Move::Wall(_)) { 0 } else { parent.reversible + 1 };
        if self.path.iter().rev().take(reversible).any(|&earlier| earlier == key) {
            return DRAW;
        }

        let entry = bucket.get(key);
        if let Some(score) = entry.and_then(|entry| cutoff(&entry, depth, ply, alpha, beta)) {
            return score;
        }
        let leaf = |score| Entry { best: None, score, depth: 0, bound: Bound::Exact };
        if let Some(score) = self.memory.races.settle(&position) {
            self.memory.table.insert(key, leaf(score));
            return score::delayed(score, ply);
        }

        let view = self.evaluator.view_after(parent.view, mv, &position);
        let node = Node { position: &position, key, view: &view, ply, reversible };
        let estimate = self.estimate(&node);
        if depth <= 0 {
            if entry.is_none() {
                self.memory.table.insert(key, leaf(estimate));
            }
            return estimate;
        }
        // So far above the window that the opponent will not come here.
        if beta - alpha == 1 && beta > -SURE && estimate - FUTILITY * (PLY + depth) / PLY >= beta {
            return estimate;
        }
        self.expand(&node, entry.and_then(|entry| entry.best), depth, alpha, beta)
    }

    /// The evaluator's score, with a few hundredths of noise that depend on the seed.
    pub(super) fn estimate(&self, node: &Node<'_, E::View>) -> i32 {
        let noise = (scramble(node.key.0 ^ self.salt) % 7) as i32 - 3;
        (self.evaluator.score(node.view, node.position) + noise).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// Searches the moves of a node, `first` before the others.
    pub(super) fn expand(
        &mut self,
        node: &Node<'_, E::View>,
        first: Option<Move>,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let (score, best, failed) = (-INFINITY, None, [Move::Pass; 8]);
        let mut progress = Progress { alpha, beta, score, best, failed, tried: 0 };
        let first = first.filter(|&mv| node.position.check(mv).is_ok());
        self.path.push(node.key);
        if first.is_none_or(|mv| self.try_move(node, mv, depth, 0, &mut progress)) {
            self.try_others(node, first, depth, &mut progress);
        }
        self.path.pop();
        if self.budget.is_spent() {
            return DRAW;
        }

        let Progress { score, best, .. } = progress;
        let bound = match score {
            _ if score >= beta => Bound::Lower,
            _ if score > alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        if let (Bound::Lower, Some(best)) = (bound, best) {
            self.learn(node, best, &progress, depth);
        }
        let (best, stored) = (best.or(first), score::delayed(score, -node.ply));
        self.memory.table.insert(node.key, Entry { best, score: stored, depth, bound });
        score
    }

    fn try_others(
        &mut self,
        node: &Node<'_, E::View>,
        first: Option<Move>,
        depth: i32,
        progress: &mut Progress,
    ) {
        let (from, turn) = (self.waiting.len(), node.position.turn());
        let (mut listed, mut count, mut top) = ([Candidate::NONE; Candidate::MOST], 0, i32::MIN);
        self.evaluator.priors(node.view, node.position, |mv, prior| {
            let prior = prior + self.memory.history.bonus(turn, mv);
            top = top.max(prior);
            listed[count] = Candidate { mv, prior };
            count += 1;
        });
        let others = listed[..count].iter().filter(|candidate| Some(candidate.mv) != first);

        let rate = if progress.beta - progress.alpha > 1 { MAIN_LINE_REDUCTION } else { REDUCTION };
        let floor = match (node.ply, depth) {
            (0, PLY) => i32::MIN,
            _ => top - (depth + SKIP_MARGIN) * NAT / rate,
        };
        self.waiting.extend(others.clone().filter(|candidate| candidate.prior >= floor));
        let mut skipping = true;
        loop {
            let lost = progress.score <= -SURE;
            match take_best(&mut self.waiting, from) {
                Some(Candidate { mv, prior }) if skipping || lost => {
                    if !self.try_move(node, mv, depth, (top - prior) * rate / NAT, progress) {
                        break;
                    }
                }
                // The unlikely moves get their turn only while all others lose.
                None if skipping && lost => {
                    self.waiting.extend(others.clone().filter(|candidate| candidate.prior < floor));
                    skipping = false;
                }
                _ => break,
            }
        }
        self.waiting.truncate(from);
    }

    /// Searches one move, and tells whether the node's search goes on.
    #[inline]
    fn try_move(
        &mut self,
        node: &Node<'_, E::View>,
        mv: Move,
        depth: i32,
        reduction: i32,
        progress: &mut Progress,
    ) -> bool {
        let Progress { alpha, beta, tried, .. } = *progress;
        let depth = depth - PLY;
        let mut score = alpha + 1;
        if tried > 0 {
            score = -self.visit(node, mv, depth - reduction, -alpha - 1, -alpha);
            if score > alpha && reduction > 0 && depth > 0 {
                score = -self.visit(node, mv, depth, -alpha - 1, -alpha);
            }
        }
        // Even at a leaf, since the table may have given only a bound, which proves no loss.
        if tried == 0 || score > alpha && score < beta {
            score = -self.visit(node, mv, depth, -beta, -alpha);
        }
        if self.budget.is_spent() {
            return false;
        }

        progress.score = progress.score.max(score);
        if score > alpha {
            (progress.alpha, progress.best) = (score, Some(mv));
            if node.ply == 0 {
                self.best = Some((mv, score));
            }
        }
        if score < beta {
            if let Some(slot) = progress.failed.get_mut(tried) {
                *slot = mv;
            }
            progress.tried += 1;
        }
        score < beta
    }

    /// Remembers which move refuted this node, and which were tried in vain.
    fn learn(&mut self, node: &Node<'_, E::View>, best: Move, progress: &Progress, depth: i32) {
        let (turn, reward) = (node.position.turn(), depth.min(MAX_REWARD));
        if progress.tried > 0 {
            self.memory.history.update(turn, best, reward);
        }
        for &mv in progress.failed.iter().take(progress.tried) {
            self.memory.history.update(turn, mv, -reward / 2);
        }
    }
}

/// The stored score, if it answers the question that the window asks.
#[inline]
fn cutoff(entry: &Entry, depth: i32, ply: i32, alpha: i32, beta: i32) -> Option<i32> {
    let score = score::delayed(entry.score, ply);
    let (at_least, at_most) = (entry.bound != Bound::Upper, entry.bound != Bound::Lower);
    let certain = at_least && score >= SURE.max(beta) || at_most && score <= (-SURE).min(alpha);
    let decisive = at_least && score >= beta || at_most && score <= alpha || at_least && at_most;
    (certain || decisive && entry.depth >= depth).then_some(score)
}
