//! The positions of the tree, and how scores are backed up through them.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use quoridor_bot_api::Report;
use quoridor_rules::{Move, Position, ZobristKey};

use crate::view::View;

/// No line is followed further than this, so one that goes round in a circle ends.
pub(crate) const MAX_PLIES: usize = 30;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tree {
    /// By the key of each position's [`View`].
    pub(crate) nodes: HashMap<ZobristKey, Node>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node {
    /// The moves with their scores, the best first. There is at least one.
    pub(crate) moves: Vec<(Move, i16)>,
    /// The binary logarithm of the nodes of its own search.
    pub(crate) effort: u8,
}

impl Tree {
    pub(crate) fn look_up(&self, position: &Position) -> Option<Report> {
        let view = View::of(position);
        let node = self.nodes.get(&view.key())?;
        let mut lines = node.moves.iter().map(|&(mv, score)| {
            let mv = view.turn_over(mv);
            let (continuation, nodes) = self.best_line(position.after(mv));
            let depth = 1 + continuation.len() as u32;
            let report = Report::new(mv).with_continuation(continuation).with_depth(depth);
            report.with_score(score.into()).with_nodes(nodes + (1 << node.effort))
        });
        Some(lines.next()?.with_alternatives(lines))
    }

    /// The best moves from a position to the tree's edge, and the nodes searched on the way.
    fn best_line(&self, mut position: Position) -> (Vec<Move>, u64) {
        let (mut line, mut nodes) = (Vec::new(), 0);
        while line.len() + 1 < MAX_PLIES {
            let view = View::of(&position);
            let Some(node) = self.nodes.get(&view.key()) else { break };
            line.push(view.turn_over(node.moves[0].0));
            position.play_unchecked(line[line.len() - 1]);
            nodes += 1 << node.effort;
        }
        (line, nodes)
    }

    /// Gives each move that leads to a position of the tree the score of the best move there.
    pub(crate) fn back_up(&mut self) {
        self.back_up_from(&View::of(&Position::default()), &mut HashSet::new());
    }

    /// The position's score. One that is met again on its own line gives the score that it had.
    fn back_up_from(&mut self, view: &View, seen: &mut HashSet<ZobristKey>) -> Option<i16> {
        let mut moves = self.nodes.get(&view.key())?.moves.clone();
        if seen.insert(view.key()) {
            for (mv, score) in &mut moves {
                let reply = self.back_up_from(&View::of(&view.position.after(*mv)), seen);
                *score = reply.map_or(*score, |reply| -reply);
            }
            moves.sort_by_key(|&(_, score)| Reverse(score));
            self.nodes.get_mut(&view.key())?.moves.clone_from(&moves);
        }
        Some(moves[0].1)
    }
}
