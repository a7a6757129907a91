//! What a gate found, as text, Markdown and JSON.

use std::fmt;

use quoridor_text::printable;
use serde::Serialize;

use super::Check;
use super::outcome::{Outcome, PlayedMatch, Status};
use crate::text_table::{TextTable, percent, with_commas};
use crate::{Pentanomial, Report};

/// What a [`Gate`](super::Gate) found. It displays as a table with a row for each match, and
/// serializes to the JSON of `regress --json`.
#[derive(Clone, Debug, Serialize)]
#[must_use]
pub struct GateReport {
    passed: bool,
    matches: Vec<Outcome>,
    warnings: Vec<String>,
    #[serde(skip)]
    forfeited_run: Option<Box<Report>>,
}

impl GateReport {
    pub(super) fn new() -> Self {
        Self { passed: true, matches: Vec::new(), warnings: Vec::new(), forfeited_run: None }
    }

    /// Whether every check held.
    pub fn passed(&self) -> bool {
        self.passed
    }

    /// The first match that a forfeit ended, with the settings to replay the game by.
    pub fn forfeited_run(&self) -> Option<&Report> {
        self.forfeited_run.as_deref()
    }

    /// The report as Markdown, in which the bots' names and messages stay plain text.
    pub fn to_markdown(&self) -> String {
        self.render(escape_markdown)
    }

    /// Adds a match that was compared with its baseline.
    pub(super) fn add_checked(
        &mut self,
        check: &Check,
        baseline: Pentanomial,
        played: PlayedMatch,
    ) {
        let outcome = Outcome::new(check, baseline, &played);
        self.add(outcome, played.run);
    }

    /// Adds a match that has become a baseline.
    pub(super) fn add_blessed(&mut self, check: &Check, played: PlayedMatch) {
        let outcome = Outcome::new(check, played.pairs, &played);
        self.add(Outcome { result: Status::Blessed, ..outcome }, played.run);
    }

    fn add(&mut self, outcome: Outcome, run: Report) {
        let bots = format!("{} vs {}", outcome.bot, outcome.opponent);
        if outcome.detects.is_none() {
            self.warnings.push(format!(
                "{bots}: no loss of strength can show. Play more games, or a weaker opponent."
            ));
        }
        for warning in run.doubts_about_score() {
            self.warnings.push(format!("{bots}: {warning}"));
        }
        self.passed &= outcome.failure().is_none();
        if outcome.result == Status::Forfeit {
            self.forfeited_run.get_or_insert(Box::new(run));
        }
        self.matches.push(outcome);
    }

    fn render(&self, escape: fn(&str) -> String) -> String {
        let is_blessing = self.matches.iter().all(|outcome| outcome.result == Status::Blessed);
        let mut table = if is_blessing {
            TextTable::new(["match", "games", "baseline", "detects"])
        } else {
            TextTable::new(["match", "games", "baseline", "now", "margin", "detects", "result"])
        };
        table.rows = self.matches.iter().map(|outcome| row(outcome, escape)).collect();

        let mut lines = vec![table.to_string()];
        for warning in &self.warnings {
            lines.push(format!("Warning: {}\n", escape(warning)));
        }
        if is_blessing {
            lines.push("These are the baselines now.".into());
        } else if self.passed {
            lines.push("The gate passes.".into());
        } else {
            lines.push("The gate fails:".into());
        }
        for failure in self.matches.iter().filter_map(Outcome::failure) {
            lines.push(format!("- {}", escape(&failure)));
        }
        lines.join("\n") + "\n"
    }
}

impl fmt::Display for GateReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(printable))
    }
}

fn row(outcome: &Outcome, escape: fn(&str) -> String) -> Vec<String> {
    let bots = escape(&format!("{} vs {}", outcome.bot, outcome.opponent));
    let games = with_commas(outcome.games);
    let baseline = percent(outcome.baseline);
    let detects = outcome.detects.map_or("nothing".into(), |elo| format!("{elo} Elo"));
    let result = match outcome.result {
        Status::Blessed => return vec![bots, games, baseline, detects],
        Status::Ok => "ok",
        Status::Improved => "improved",
        Status::Weaker => "WEAKER",
        Status::Stronger => "STRONGER",
        Status::Forfeit => "FORFEIT",
    };
    let now = percent(outcome.score);
    let margin = format!("± {:.1}", 100.0 * outcome.margin);
    vec![bots, games, baseline, now, margin, detects, result.into()]
}

/// Puts a backslash before all that could start markup. A [`TextTable`] does so for `|` by itself.
fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        if character.is_ascii_punctuation() && character != '|' {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
