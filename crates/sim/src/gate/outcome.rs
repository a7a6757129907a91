//! Judging scores against baselines.

use std::fmt;

use super::Check;
use crate::table::{Table, grouped, printable};
use crate::{Pentanomial, Report};

const STANDARD_ERRORS: f64 = 4.0;

/// Added to every margin. Near a score of 100 % losses are too few to be normally distributed.
const SLACK: f64 = 0.005;

/// What a [`Gate`](super::Gate) found. It displays as a table of baseline, now and margin, which
/// is also Markdown.
#[derive(Clone, Debug)]
#[must_use]
pub struct GateReport {
    rows: Vec<Vec<String>>,
    failures: Vec<String>,
}

impl GateReport {
    pub(super) fn new() -> Self {
        Self { rows: Vec::new(), failures: Vec::new() }
    }

    /// Whether every check held.
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }

    pub(super) fn add(&mut self, check: &Check, baseline: Pentanomial, report: &Report) {
        let Check { bot, opponent, may_improve, .. } = check;
        let now = pairs(report);
        let (change, margin) = (now.score() - baseline.score(), margin(baseline, now));
        let (status, failure) = if let Some(forfeit) = first_forfeit(report) {
            ("FORFEIT", Some(forfeit))
        } else if change < -margin {
            ("WEAKER", Some(format!("{bot} scores less against {opponent} than it did")))
        } else if change <= margin {
            ("ok", None)
        } else if *may_improve {
            ("improved", None)
        } else {
            ("STRONGER", Some(format!("{bot} scores more against {opponent} than it should")))
        };
        self.failures.extend(failure);
        self.rows.push(vec![
            format!("{bot} vs {opponent}"),
            grouped(report.games),
            format!("{:.1} %", 100.0 * baseline.score()),
            format!("{:.1} %", 100.0 * now.score()),
            format!("± {:.1}", 100.0 * margin),
            status.into(),
        ]);
    }
}

impl fmt::Display for GateReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(["match", "games", "baseline", "now", "margin", "result"]);
        table.rows.clone_from(&self.rows);
        writeln!(f, "{table}")?;
        writeln!(f, "The gate {}", if self.passed() { "passes." } else { "fails:" })?;
        self.failures.iter().try_for_each(|failure| writeln!(f, "- {}", printable(failure)))
    }
}

/// How far apart chance may put two scores of the same bots.
fn margin(baseline: Pentanomial, now: Pentanomial) -> f64 {
    let pooled_variance = (baseline + now).sample().variance;
    let weight = 1.0 / baseline.pairs() as f64 + 1.0 / now.pairs() as f64;
    STANDARD_ERRORS * (pooled_variance * weight).sqrt() + SLACK
}

pub(super) fn pairs(report: &Report) -> Pentanomial {
    report.lead.map(|lead| lead.pentanomial).unwrap_or_default()
}

pub(super) fn first_forfeit(report: &Report) -> Option<String> {
    let forfeit = report.first_forfeits.first()?;
    let (bot, bots, seed) =
        (&report.bots[forfeit.bot], report.bots.join(" vs "), report.settings.seed);
    Some(format!("{bot} forfeits game {} of {bots}, seed {seed}: {}", forfeit.game, forfeit.reason))
}
