//! The search for four players: a Monte Carlo tree in which each player plays for its own win.
//!
//! Alpha-beta needs two sides, and treating the other three as one makes every plan look lost.
//! An opponent is taken to play for its own win only as often as it is [trusted](trust) to, and
//! otherwise to run.

mod candidates;
mod evaluation;
mod trust;

use std::cmp::Reverse;
use std::ops::Range;

use quoridor_bot_api::{Context, Report};
use quoridor_rules::{Move, Position};

use self::evaluation::CERTAIN;
use self::trust::{FULL_TRUST, Trust};
use crate::budget::Budget;
use crate::search::winning_step;

/// The tree stops growing at this many nodes, which take 24 bytes each.
const MAX_NODES: usize = 1 << 19;

/// No line is followed further than this many plies.
const MAX_PLIES: u32 = 200;

/// Each move that a line follows is one node. An evaluation takes as long as this many more.
const NODES_TO_EVALUATE: u64 = 1;

/// The visits of the first iteration. Each further one doubles them.
const FIRST_VISITS: u32 = 16;

struct Node {
    mv: Move,
    visits: u32,
    /// The sum of the chances that those visits found for the player who made the move.
    chances: u64,
    children: Range<u32>,
}

impl Node {
    const fn new(mv: Move) -> Self {
        Self { mv, visits: 0, chances: 0, children: 0..0 }
    }

    fn mean(&self) -> u64 {
        self.chances / u64::from(self.visits.max(1))
    }
}

struct Tree<'a, 'c> {
    nodes: Vec<Node>,
    context: &'a mut Context<'c>,
    budget: Budget,
    trust: Trust,
    /// How many of the best moves are reported.
    lines: usize,
}

/// Chooses a move in an unfinished game of four.
pub(crate) fn search(context: &mut Context<'_>, budget: Budget, lines: usize) -> Report {
    let (position, trust) = (context.position(), trust::of(context.game()));
    let mut tree = Tree { nodes: vec![Node::new(Move::Pass)], context, budget, trust, lines };
    tree.expand(0, position);
    let mut report = tree.report(0);
    for depth in 1..=FIRST_VISITS.leading_zeros() {
        if !tree.budget.allows(depth) {
            break;
        }
        while tree.nodes[0].visits < FIRST_VISITS << (depth - 1) && tree.visit(position).is_some() {
            tree.nodes[0].visits += 1;
        }
        report = tree.report(depth - u32::from(tree.budget.is_spent()));
        tree.context.report_progress(&report);
    }
    report
}

impl Tree<'_, '_> {
    /// Draws who thinks this time, and follows one line. `None` if the budget ran out.
    fn visit(&mut self, position: &Position) -> Option<[u32; 4]> {
        let random = self.context.random();
        let thinks = |trust| random.below(FULL_TRUST as usize) < trust as usize;
        let drawn = self.trust.map(thinks).map(|thinks| FULL_TRUST * u32::from(thinks));
        self.descend(0, *position, drawn, 0)
    }

    /// Follows a line from a node to a new position, and counts its chances in the nodes below.
    fn descend(
        &mut self,
        node: usize,
        mut position: Position,
        drawn: Trust,
        ply: u32,
    ) -> Option<[u32; 4]> {
        if let Some(winner) = position.winner() {
            // A fast win is worth a little more than a slow one, and a slow loss than a fast one.
            let mut chances = [ply / 2; 4];
            chances[winner.index()] = CERTAIN - 2 * ply;
            return Some(chances);
        }
        if self.nodes[node].children.is_empty() {
            let is_full = self.nodes.len() >= MAX_NODES || ply >= MAX_PLIES;
            if is_full || self.nodes[node].visits == 0 && winning_step(&position).is_none() {
                self.budget.charge(NODES_TO_EVALUATE);
                return Some(evaluation::chances(&position, drawn));
            }
            self.expand(node, &position);
        }
        if !self.budget.take_node(|| self.context.should_stop()) {
            return None;
        }
        let mover = position.turn();
        // The first candidate is a step towards home.
        let runs = drawn[mover.index()] == 0;
        let child = if runs { self.children(node).start } else { self.select(node) };
        position.play_unchecked(self.nodes[child].mv);
        let chances = self.descend(child, position, drawn, ply + 1)?;
        self.nodes[child].visits += 1;
        self.nodes[child].chances += u64::from(chances[mover.index()]);
        Some(chances)
    }

    fn expand(&mut self, node: usize, position: &Position) {
        let first = self.nodes.len() as u32;
        self.nodes.extend(candidates::of(position).into_iter().map(Node::new));
        self.nodes[node].children = first..self.nodes.len() as u32;
    }

    /// The child to try next: one that has done well, or that is likely good and little tried.
    fn select(&self, node: usize) -> usize {
        let exploration = u64::from(CERTAIN) * u64::from(self.nodes[node].visits + 1).isqrt();
        // A move that has not been tried is taken to be as good as the first.
        let guess = self.nodes[self.children(node).start].mean();
        let priority = |&(child, rank): &(usize, u64)| {
            let child = &self.nodes[child];
            (child.chances + guess + exploration / (rank + 2)) / u64::from(child.visits + 1)
        };
        self.children(node).zip(0..).max_by_key(priority).map_or(node, |(child, _)| child)
    }

    fn children(&self, node: usize) -> Range<usize> {
        let Range { start, end } = self.nodes[node].children;
        start as usize..end as usize
    }

    /// The most played child; of equals, the first.
    fn most_played(&self, node: usize) -> Option<usize> {
        self.children(node).rev().max_by_key(|&child| self.nodes[child].visits)
    }

    /// The most played moves. After the first they are in the order of their scores.
    fn report(&self, depth: u32) -> Report {
        let mut moves: Vec<_> = self.children(0).collect();
        moves.sort_by_key(|&child| Reverse(self.nodes[child].visits));
        let mut alternatives: Vec<_> =
            moves.iter().take(self.lines).skip(1).map(|&it| self.line(it, depth)).collect();
        alternatives.sort_by_key(|line| Reverse(line.score()));
        self.line(moves.first().copied().unwrap_or(0), depth).with_alternatives(alternatives)
    }

    fn line(&self, first: usize, depth: u32) -> Report {
        let line = std::iter::successors(self.most_played(first), |&node| self.most_played(node));
        // One win in four is par, and a tenth more is worth about a step.
        let score = (self.nodes[first].mean() * 1000 / u64::from(CERTAIN)) as i32 - 250;
        Report::new(self.nodes[first].mv)
            .with_continuation(line.map(|node| self.nodes[node].mv))
            .with_score(score)
            .with_depth(depth)
            .with_nodes(self.budget.nodes())
    }
}
