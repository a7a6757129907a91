//! The search for two players: iterative deepening around a principal variation search.
//!
//! Threads search the same position side by side. They help each other through the transposition
//! table (Lazy SMP), and when one finishes an iteration, all go on from its result. [`Shared`] is
//! what they have in common, a [`Worker`] is what one of them owns, and a
//! [`RootMove`](root::RootMove) has a first move's score and line.
//!
//! The search knows nothing of the game's earlier positions, so nor do its proofs.

mod alpha_beta;
mod blend;
mod deepest;
mod doubt;
mod history;
mod move_picker;
mod node;
mod root;
mod stall;
mod window;
mod worker;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use quoridor_bot_api::{Context, Report};
use quoridor_rules::{Move, Position};

use self::deepest::Deepest;
use self::worker::{ThreadMemory, Worker};
use crate::budget::Budget;
use crate::evaluator::Evaluator;
use crate::mirror::Root;
use crate::parameters::Parameters;
use crate::transposition::{TableSize, TranspositionTable};

/// Depth is counted in fractions of a ply, so that a reduction can follow a move's prior closely.
const PLY: i32 = 256;

/// A thread's stack has room for the longest line.
const STACK_BYTES: usize = 4 << 20;

/// Which moves get an exact score and a line.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// How many of the best.
    pub(crate) lines: usize,
    /// How many more, which are not reported as progress.
    pub(crate) spare_lines: usize,
    /// Moves that score this much less than the best are left out.
    pub(crate) margin: Option<i32>,
    /// Estimates are reported at this percentage of their size.
    pub(crate) score_percent: i32,
}

impl Wanted {
    /// Up to that many moves within `margin` of the best, with the search's own scores.
    pub(crate) const fn good_moves(lines: usize, margin: i32) -> Self {
        Self { lines, spare_lines: 0, margin: Some(margin), score_percent: 100 }
    }
}

/// What a search is to find, and how.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) root: Root,
    pub(crate) wanted: Wanted,
    /// A win that is known to be there. The search goes on until it has found one as quick.
    pub(crate) promised: Option<i32>,
    pub(crate) parameters: &'a Parameters,
    /// Seeds the slight noise in evaluations that makes games differ.
    pub(crate) seed: u64,
}

/// What the threads of one search have in common.
struct Shared<'a, E> {
    request: Request<'a>,
    evaluator: &'a E,
    table: &'a TranspositionTable,
    deepest: Deepest,
    /// Tells the helper threads that the main thread has its answer.
    is_over: AtomicBool,
    /// The nodes of the helper threads, up to their last iteration.
    helper_nodes: AtomicU64,
}

/// What a search keeps for the next one of the same game.
pub(crate) struct Memory {
    table: TranspositionTable,
    main: ThreadMemory,
    helpers: Vec<ThreadMemory>,
}

impl Memory {
    /// `None` if the system has no room for a table of that size.
    pub(crate) fn new(size: TableSize, threads: usize) -> Option<Self> {
        let table = TranspositionTable::new(size)?;
        let helpers = (1..threads).map(|_| ThreadMemory::new()).collect();
        Some(Self { table, main: ThreadMemory::new(), helpers })
    }

    /// Readies the table for a search that wants that size. `None` if the system has no room.
    pub(crate) fn fit(&mut self, size: TableSize) -> Option<&mut Self> {
        self.table.fit(size)?;
        Some(self)
    }

    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.main = ThreadMemory::new();
        self.helpers.fill_with(ThreadMemory::new);
    }

    /// The best lines of an unfinished position, the best first. There is at least one.
    pub(crate) fn search<E: Evaluator>(
        &mut self,
        evaluator: &E,
        request: Request<'_>,
        budget: Budget,
        context: &mut Context<'_>,
    ) -> Vec<Report> {
        let root = &request.root;
        if root.position.is_race() {
            let lines = self.main.races.lines(root, context.random()).into_iter();
            let lines: Vec<_> =
                lines.take(request.wanted.lines).map(|it| root.answer(it)).collect();
            if let Some(report) = combine(&lines) {
                context.report_progress(&report);
                return lines;
            }
        }
        self.table.new_search();
        let shared = &Shared {
            request,
            evaluator,
            table: &self.table,
            deepest: Deepest::default(),
            is_over: AtomicBool::new(false),
            helper_nodes: AtomicU64::new(0),
        };
        let budget = budget.split(1 + self.helpers.len());
        let mut main = Worker::new(shared, &mut self.main, budget, Some(context));
        if self.helpers.is_empty() || cfg!(target_family = "wasm") {
            return main.run();
        }
        let lines = std::thread::scope(|scope| {
            for memory in &mut self.helpers {
                let help = move || Worker::new(shared, memory, budget, None).run();
                // If the system refuses a thread, the search is only slower.
                _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help);
            }
            let _ends_the_helpers = EndsSearch(&shared.is_over);
            main.run()
        });
        let nodes = main.total_nodes();
        lines.into_iter().map(|line| line.with_nodes(nodes)).collect()
    }
}

/// Ends the search when it is dropped, so that a listener's panic leaves no thread running.
struct EndsSearch<'a>(&'a AtomicBool);

impl Drop for EndsSearch<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// The report of the first line, with the others as its alternatives.
pub(crate) fn combine(lines: &[Report]) -> Option<Report> {
    let (best, others) = lines.split_first()?;
    Some(best.clone().with_alternatives(others.iter().cloned()))
}

/// A move that takes the mover's pawn home.
#[inline]
pub(crate) fn winning_step(position: &Position) -> Option<Move> {
    (position.pawn_moves() & position.goal(position.turn())).iter().next().map(Move::Pawn)
}
