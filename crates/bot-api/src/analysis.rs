use quoridor_rules::{Move, PlayerCount};
use serde::Serialize;

use crate::{Proven, Report};

/// A [`Report`] as plain data to show. It serialises as the JSON of `quoridor analyze --json`.
///
/// ```
/// # use quoridor_bot_api::{Analysis, Report};
/// # use quoridor_rules::PlayerCount;
/// let report = Report::new("e2".parse()?).with_score(0);
/// assert_eq!(Analysis::new(&report, PlayerCount::Two).best.chance, Some(0.5));
/// assert_eq!(Analysis::new(&report, PlayerCount::Four).best.chance, None);
/// # Ok::<(), quoridor_rules::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The move that the bot chose.
    #[serde(flatten)]
    pub best: AnalysisLine,
    /// The plies looked ahead, or 0 if the bot does not say.
    pub depth: u32,
    /// The positions looked at, or 0 if the bot does not say.
    pub nodes: u64,
    /// The chosen move, and then any alternatives.
    pub lines: Vec<AnalysisLine>,
}

/// One move of an [`Analysis`]. Its figures are those of the player who makes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AnalysisLine {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The principal variation: the move, then those expected after it.
    pub pv: Vec<Move>,
    /// In hundredths of a step, if the bot keeps score.
    pub score: Option<i32>,
    /// The chance of winning, from 0 to 1. Among four players only a proof gives one.
    pub chance: Option<f64>,
    /// The result, if it is certain.
    pub proven: Option<Proven>,
}

impl Analysis {
    /// What a report says about a game of that many players.
    pub fn new(report: &Report, players: PlayerCount) -> Self {
        let best = AnalysisLine::new(report, players);
        let mut lines = vec![best.clone()];
        lines.extend(report.alternatives().iter().map(|other| AnalysisLine::new(other, players)));
        Self { best, depth: report.depth(), nodes: report.nodes(), lines }
    }
}

impl AnalysisLine {
    fn new(report: &Report, players: PlayerCount) -> Self {
        let has_chance = players == PlayerCount::Two || report.proven().is_some();
        Self {
            mv: report.best_move(),
            pv: report.line().collect(),
            score: report.score(),
            chance: report.chance().filter(|_| has_chance),
            proven: report.proven(),
        }
    }
}
