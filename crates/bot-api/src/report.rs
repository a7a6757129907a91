use quoridor_rules::{Move, Size};
use serde::{Deserialize, Serialize};

/// The score at which the odds of winning are e to one.
const SCALE: f64 = 200.0;

/// No estimate comes nearer to 0 or 1 than this, so that those two mean a proof.
const DOUBT: f64 = 0.01;

/// A bot's move, and whatever else it can say about it.
///
/// ```
/// # use quoridor_bot_api::Report;
/// let report = Report::new("e2".parse()?).with_continuation(["e8".parse()?]).with_score(100);
/// assert_eq!(report.line().count(), 2);
/// assert_eq!(report.proven(), None);
/// # Ok::<(), quoridor_rules::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    best_move: Move,
    continuation: Vec<Move>,
    score: Option<i32>,
    depth: u32,
    nodes: u64,
    proven: Option<Proven>,
    #[serde(default)]
    alternatives: Vec<Report>,
}

/// The result with best play, for the mover. It serialises as `win`, `loss` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Proven {
    /// The mover can force a win.
    Win,
    /// The mover cannot prevent a loss.
    Loss,
    /// Neither side can force a win.
    Draw,
}

impl Report {
    /// A report of that move and nothing else.
    #[inline]
    pub fn new(best_move: Move) -> Self {
        Self {
            best_move,
            continuation: Vec::new(),
            score: None,
            depth: 0,
            nodes: 0,
            proven: None,
            alternatives: Vec::new(),
        }
    }

    /// The report with every move [flipped](Move::flipped) on a board of that size.
    #[must_use]
    pub fn flipped(self, size: Size) -> Self {
        self.with_each_move(&|mv| mv.flipped(size))
    }

    /// The report with each of its moves [mirrored](Move::mirrored).
    #[must_use]
    pub fn mirrored(self, size: Size) -> Self {
        self.with_each_move(&|mv| mv.mirrored(size))
    }

    fn with_each_move(self, change: &dyn Fn(Move) -> Move) -> Self {
        let alternatives = self.alternatives.into_iter().map(|it| it.with_each_move(change));
        Self {
            best_move: change(self.best_move),
            continuation: self.continuation.into_iter().map(change).collect(),
            alternatives: alternatives.collect(),
            ..self
        }
    }

    /// Adds the moves that the bot expects after its own.
    #[must_use]
    pub fn with_continuation(mut self, moves: impl IntoIterator<Item = Move>) -> Self {
        self.continuation = moves.into_iter().collect();
        self
    }

    /// Adds a score, in hundredths of a step for the mover. No score, however large, means
    /// a certain result: say that with [`with_proven`](Self::with_proven).
    #[inline]
    #[must_use]
    pub fn with_score(mut self, score: i32) -> Self {
        self.score = Some(score);
        self
    }

    /// Adds the number of plies looked ahead.
    #[inline]
    #[must_use]
    pub fn with_depth(mut self, depth: u32) -> Self {
        self.depth = depth;
        self
    }

    /// Adds the number of positions looked at.
    #[inline]
    #[must_use]
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = nodes;
        self
    }

    /// Sets the result that is certain, or says that none is.
    #[inline]
    #[must_use]
    pub fn with_proven(mut self, proven: Option<Proven>) -> Self {
        self.proven = proven;
        self
    }

    /// Adds a report for each of the next best moves, the best first.
    #[must_use]
    pub fn with_alternatives(mut self, alternatives: impl IntoIterator<Item = Self>) -> Self {
        self.alternatives = alternatives.into_iter().collect();
        self
    }

    /// The reports of the next best moves, the best first. A bot gives them only when asked, by
    /// its option `MultiPV`. Each score and proof is the mover's, if it plays that move.
    pub fn alternatives(&self) -> &[Self] {
        &self.alternatives
    }

    /// The move chosen.
    #[inline]
    pub fn best_move(&self) -> Move {
        self.best_move
    }

    /// The principal variation: the move chosen, then those expected after it.
    pub fn line(&self) -> impl Iterator<Item = Move> {
        std::iter::once(self.best_move).chain(self.continuation.iter().copied())
    }

    /// How good the position is for the mover, in hundredths of a step, if the bot keeps score.
    #[inline]
    pub fn score(&self) -> Option<i32> {
        self.score
    }

    /// The mover's chance of winning a game of two, from 0 to 1, if the bot keeps score or has a
    /// proof. Only a proof gives 0 or 1, and a draw counts as a half.
    pub fn chance(&self) -> Option<f64> {
        match self.proven {
            Some(Proven::Win) => Some(1.0),
            Some(Proven::Loss) => Some(0.0),
            Some(Proven::Draw) => Some(0.5),
            None => {
                let odds_against = libm::exp(-f64::from(self.score?) / SCALE);
                Some((1.0 / (1.0 + odds_against)).clamp(DOUBT, 1.0 - DOUBT))
            }
        }
    }

    /// The number of plies looked ahead, or 0 if the bot does not say.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The number of positions looked at, or 0 if the bot does not say.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The result, if it is certain.
    pub fn proven(&self) -> Option<Proven> {
        self.proven
    }
}
