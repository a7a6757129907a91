//! The search for two players: iterative deepening around a principal variation search.

mod order;
mod tree;

use quoridor_bot_api::{Context, Report};
use quoridor_rules::{Move, Position};

use self::order::History;
use crate::budget::Budget;
use crate::evaluator::Evaluator;
use crate::key::Key;
use crate::races::Races;
use crate::score::{self, INFINITY, SURE, WIN};
use crate::table::Table;

/// Depth is counted in fractions of a ply, so that a reduction can follow a move's prior closely.
const PLY: i32 = 256;

/// Iterations after a proof, which may still find a faster win or a longer defence.
const ITERATIONS_AFTER_PROOF: u32 = 4;

/// What a search keeps for the next one of the same game.
pub(crate) struct Memory {
    table: Table,
    history: History,
    pub(crate) races: Races,
}

impl Memory {
    pub(crate) fn new(megabytes: usize) -> Option<Self> {
        Some(Self {
            table: Table::new(megabytes)?,
            history: History::new(),
            races: Races::default(),
        })
    }

    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.history = History::new();
    }
}

pub(crate) struct Search<'a, 'c, E> {
    evaluator: &'a E,
    memory: &'a mut Memory,
    context: &'a mut Context<'c>,
    budget: Budget,
    /// The keys of the game's positions since its last wall, and then of the line being searched.
    path: Vec<Key>,
    /// The moves waiting at each node of the line, one list after another.
    waiting: Vec<order::Candidate>,
    /// Seeds the slight noise in scores that makes games differ.
    salt: u64,
    /// The best move at the root so far, with its score.
    best: Option<(Move, i32)>,
}

/// A position whose moves are searched.
struct Node<'a, V> {
    position: &'a Position,
    key: Key,
    view: &'a V,
    ply: i32,
    /// The plies since the last wall, among which alone a position can repeat.
    reversible: usize,
}

impl<'a, 'c, E: Evaluator> Search<'a, 'c, E> {
    pub(crate) fn new(
        evaluator: &'a E,
        memory: &'a mut Memory,
        context: &'a mut Context<'c>,
        budget: Budget,
    ) -> Self {
        memory.table.new_search();
        let walls = context.position().walls();
        let since_wall = context.game().positions().filter(|past| past.walls() == walls);
        let mut path: Vec<_> = since_wall.map(|past| Key::of(&past)).collect();
        path.pop();
        let salt = context.random().next_u64();
        Self { evaluator, memory, context, budget, path, waiting: Vec::new(), salt, best: None }
    }

    /// Searches deeper and deeper until the budget is spent or the result is certain.
    pub(crate) fn run(mut self) -> Report {
        let position = self.context.position();
        let view = self.evaluator.view(position);
        let (key, reversible) = (Key::of(position), self.path.len());
        let root = Node { position, key, view: &view, ply: 0, reversible };

        let mut report = self.first_guess(&root);
        let mut after_proof = 0;
        for depth in 1.. {
            if !self.budget.allows(depth) || after_proof > ITERATIONS_AFTER_PROOF {
                break;
            }
            self.best = None;
            self.expand(&root, Some(report.best_move()), depth as i32 * PLY, -INFINITY, INFINITY);
            let Some((mv, score)) = self.best else { break };
            // An iteration that was cut off has not tried every defence.
            let loss_in_doubt = self.budget.is_spent() && score <= -SURE;
            // The table may have dropped a part of the proof.
            let win_forgotten = report.score().is_some_and(|last| last >= SURE && score < last);
            if loss_in_doubt || win_forgotten {
                break;
            }
            report = self.report(mv, score, depth - u32::from(self.budget.is_spent()));
            self.context.report_progress(&report);
            after_proof += u32::from(report.proven().is_some());
            if WIN - score.abs() <= depth as i32 {
                break;
            }
        }
        report.with_nodes(self.budget.nodes())
    }

    /// The answer if there is no time to search at all.
    fn first_guess(&self, root: &Node<'_, E::View>) -> Report {
        let (position, mut best) = (root.position, (i32::MIN, Move::Pass));
        self.evaluator.priors(root.view, position, |mv, prior| best = best.max((prior, mv)));
        Report::new(best.1).with_score(self.estimate(root))
    }

    fn report(&self, mv: Move, score: i32, depth: u32) -> Report {
        let mut position = self.context.position().after(mv);
        let continuation = (1..depth).map_while(|_| {
            let key = Key::of(&position);
            let stored = || self.memory.table.bucket(key).get(key)?.best;
            let mv = winning_step(&position).or_else(stored)?;
            position.play(mv).ok().map(|()| mv)
        });
        (Report::new(mv).with_continuation(continuation).with_score(score).with_depth(depth))
            .with_nodes(self.budget.nodes())
            .with_proven(score::proven(score))
    }
}

#[inline]
pub(crate) fn winning_step(position: &Position) -> Option<Move> {
    (position.pawn_moves() & position.goal(position.turn())).iter().next().map(Move::Pawn)
}
