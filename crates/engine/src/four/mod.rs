//! The search for four players: a Monte Carlo tree in which each player plays for its own win.
//!
//! Alpha-beta needs two sides, and treating the other three as one makes every plan look lost.
//! Played-out games also see what matters most at this table: who still has walls when the leader
//! nears home.

mod candidates;
mod playout;

use std::cmp::Reverse;
use std::ops::Range;

use quoridor_bot_api::{Context, Report};
use quoridor_rules::{Move, Position};

use self::playout::{Ending, WIN_REWARD};
use crate::budget::Budget;

/// The tree stops growing at this many nodes, which take 24 bytes each.
const MAX_NODES: usize = 1 << 19;

/// A node gets children once this many games have gone through it.
const EXPAND_AT: u32 = 6;

/// How much a little-tried move is favoured.
const EXPLORATION: u64 = 4;

/// The games of the first iteration. Each further one doubles them.
const FIRST_GAMES: u32 = 16;

struct Node {
    mv: Move,
    games: u32,
    /// The sum of those games' rewards for the player who made the move.
    reward: u64,
    children: Range<u32>,
}

impl Node {
    const fn new(mv: Move) -> Self {
        Self { mv, games: 0, reward: 0, children: 0..0 }
    }

    fn mean(&self) -> u64 {
        self.reward / u64::from(self.games.max(1))
    }
}

struct Tree<'a, 'c> {
    nodes: Vec<Node>,
    context: &'a mut Context<'c>,
    budget: Budget,
    /// How many of the best moves are reported.
    lines: usize,
}

/// Chooses a move in an unfinished game of four.
pub(crate) fn search(context: &mut Context<'_>, budget: Budget, lines: usize) -> Report {
    let position = context.position();
    let mut tree = Tree { nodes: vec![Node::new(Move::Pass)], context, budget, lines };
    tree.expand(0, position);
    let mut report = tree.report(0);
    for depth in 1..=FIRST_GAMES.leading_zeros() {
        if !tree.budget.allows(depth) {
            break;
        }
        while tree.nodes[0].games < FIRST_GAMES << (depth - 1)
            && tree.descend(0, *position).is_some()
        {
            tree.nodes[0].games += 1;
        }
        report = tree.report(depth - u32::from(tree.budget.is_spent()));
        tree.context.report_progress(&report);
    }
    report
}

impl Tree<'_, '_> {
    /// Plays one game on from a node, and counts it in the nodes below. `None` if the budget ran out.
    fn descend(&mut self, node: usize, mut position: Position) -> Option<Ending> {
        let open = position.winner().is_none() && self.nodes[node].children.is_empty();
        if open && self.nodes[node].games >= EXPAND_AT && self.nodes.len() < MAX_NODES {
            self.expand(node, &position);
        }
        if !self.budget.take_node(|| self.context.should_stop()) {
            return None;
        }
        let Some(child) = self.select(node) else {
            return playout::finish(position, &mut self.budget, self.context);
        };
        let mover = position.turn();
        position.play_unchecked(self.nodes[child].mv);
        let ending = self.descend(child, position)?.delayed();
        self.nodes[child].games += 1;
        self.nodes[child].reward += ending.reward(mover);
        Some(ending)
    }

    fn expand(&mut self, node: usize, position: &Position) {
        let first = self.nodes.len() as u32;
        self.nodes.extend(candidates::of(position).into_iter().map(Node::new));
        self.nodes[node].children = first..self.nodes.len() as u32;
    }

    /// The child to try next: one that has done well, or that is likely good and little tried.
    fn select(&self, node: usize) -> Option<usize> {
        let parent = &self.nodes[node];
        let exploration = WIN_REWARD * u64::from(parent.games + 1).isqrt() * EXPLORATION;
        let priority = |&(child, rank): &(usize, u64)| {
            let child = &self.nodes[child];
            let games = u64::from(child.games);
            (child.reward + WIN_REWARD / 3 + exploration / (rank + 3)) / (games + 1)
        };
        self.children(node).zip(0..).max_by_key(priority).map(|(child, _)| child)
    }

    fn children(&self, node: usize) -> Range<usize> {
        let Range { start, end } = self.nodes[node].children;
        start as usize..end as usize
    }

    /// The most played child; of equals, the first.
    fn most_played(&self, node: usize) -> Option<usize> {
        self.children(node).rev().max_by_key(|&child| self.nodes[child].games)
    }

    /// The most played moves. After the first they are in the order of their scores.
    fn report(&self, depth: u32) -> Report {
        let mut moves: Vec<_> = self.children(0).collect();
        moves.sort_by_key(|&child| Reverse(self.nodes[child].games));
        let mut alternatives: Vec<_> =
            moves.iter().take(self.lines).skip(1).map(|&it| self.line(it, depth)).collect();
        alternatives.sort_by_key(|line| Reverse(line.score()));
        self.line(moves.first().copied().unwrap_or(0), depth).with_alternatives(alternatives)
    }

    fn line(&self, first: usize, depth: u32) -> Report {
        let line = std::iter::successors(self.most_played(first), |&node| self.most_played(node));
        // One win in four is par, and a tenth more is worth about a step.
        let score = (self.nodes[first].mean() * 1000 / WIN_REWARD) as i32 - 250;
        Report::new(self.nodes[first].mv)
            .with_continuation(line.map(|node| self.nodes[node].mv))
            .with_score(score)
            .with_depth(depth)
            .with_nodes(self.budget.nodes())
    }
}
