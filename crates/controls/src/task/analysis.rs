//! Analysing a position in short searches, each of which goes on from the last one's hash table.

use quoridor_bot_api::{Bot, Limits, Registry, Report, Stop};
use quoridor_rules::{Game, Position};
use serde::{Deserialize, Serialize};

/// The nodes of the first search. They are few, so that there is something to show at once.
const FIRST_NODES: u64 = 10_000;

/// The most nodes of one search. A browser cannot stop a search, so a phone has to finish it in a
/// fraction of a second.
const MAX_STEP_NODES: u64 = 80_000;

/// Once every line is proved, this many nodes in all are enough to tell how soon the game ends.
const PROVED_NODES: u64 = 100_000;

/// A position to analyse.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct AnalysisJob {
    pub(crate) bot: String,
    pub(crate) position: Position,
    /// How many of the best moves are wanted.
    pub(crate) lines: usize,
    /// The analysis ends after this many nodes.
    pub(crate) nodes: u64,
    /// Whether the result of every step is wanted, and not only the last.
    pub(crate) is_live: bool,
}

/// What an analysis has found so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AnalysisUpdate {
    pub(crate) report: Report,
    pub(crate) is_last: bool,
}

/// The bot that analyses, and how far it has come with one job.
#[derive(Default)]
pub(super) struct Analyser {
    bot: Option<(String, Box<dyn Bot>)>,
    /// The nodes given to this job so far.
    spent: u64,
    best: Option<Report>,
}

impl Analyser {
    /// Forgets the last job, but keeps the bot.
    pub(super) fn begin(&mut self) {
        self.spent = 0;
        self.best = None;
    }

    /// Searches once more, with as many nodes as all steps before, up to [`MAX_STEP_NODES`].
    pub(super) fn step(
        &mut self,
        job: &AnalysisJob,
        registry: &Registry,
        stop: &Stop,
    ) -> Result<AnalysisUpdate, String> {
        let nodes = self.spent.clamp(FIRST_NODES, MAX_STEP_NODES);
        let game = Game::new(job.position);
        let limits = Limits::new().with_nodes(nodes);
        let is_first = self.spent == 0;
        let bot = self.bot(job, registry)?;
        // A bot without these options gives one line, and has no opening tree.
        let _ = bot.set_option("MultiPV", &job.lines.to_string());
        let _ = bot.set_option("Openings", &is_first.to_string());
        let report = bot.choose_with_seed(&game, 0, limits, stop);
        let report = report.map_err(|why| format!("the bot gave no move: {why}"))?;
        if job.position.check(report.best_move()).is_err() {
            return Err(format!("the bot chose the illegal move {}", report.best_move()));
        }
        self.spent += nodes;

        // A bot that leaves most of its nodes unused has no more to find.
        let is_exhausted = report.nodes() < nodes / 2;
        let report = match self.best.take() {
            // An answer from the opening tree stands until as many nodes have been searched here.
            Some(best) if self.spent < best.nodes() || !improves(&report, &best) => best,
            _ => report,
        };
        self.best = Some(report.clone());
        let is_proved = lines(&report).all(|line| line.proven().is_some());
        let limit = if is_proved { PROVED_NODES.min(job.nodes) } else { job.nodes };
        let is_last = is_exhausted || self.spent.max(report.nodes()) >= limit;
        Ok(AnalysisUpdate { report, is_last })
    }

    fn bot(&mut self, job: &AnalysisJob, registry: &Registry) -> Result<&mut dyn Bot, String> {
        let bot = match self.bot.take() {
            Some((name, bot)) if name == job.bot => bot,
            _ => registry.create(&job.bot).map_err(|why| why.to_string())?,
        };
        Ok(self.bot.insert((job.bot.clone(), bot)).1.as_mut())
    }
}

impl AnalysisUpdate {
    /// The best line, and then the alternatives from the better to the worse.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &Report> {
        lines(&self.report)
    }

    /// Whether it says more than an earlier one about the same position.
    pub(crate) fn improves_on(&self, earlier: &Self) -> bool {
        improves(&self.report, &earlier.report)
    }
}

/// Whether a report has more proofs than an earlier one, or as many and a greater depth.
fn improves(report: &Report, earlier: &Report) -> bool {
    let merit = |report: &Report| {
        let proofs = lines(report).filter(|line| line.proven().is_some()).count();
        (proofs, report.depth())
    };
    merit(report) > merit(earlier)
}

fn lines(report: &Report) -> impl Iterator<Item = &Report> {
    std::iter::once(report).chain(report.alternatives())
}
