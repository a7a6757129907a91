//! What a gate found, as text, Markdown and JSON.

use std::fmt;

use quoridor_text::printable;
use serde::Serialize;

use super::outcome::{Outcome, Status};
use crate::Report;
use crate::text_table::{TextTable, percent, with_commas};

/// What a [`Gate`](super::Gate) found. It displays as a table with a row for each match, and
/// serializes to the JSON of `regress --json`.
#[derive(Clone, Debug, Serialize)]
#[must_use]
pub struct GateReport {
    passed: bool,
    matches: Vec<Outcome>,
    warnings: Vec<String>,
}

impl GateReport {
    pub(super) fn new(matches: Vec<Outcome>) -> Self {
        let mut warnings = Vec::new();
        for Outcome { bot, opponent, detects, run, .. } in &matches {
            let blind = "no loss of strength can show. Play more games, or a weaker opponent.";
            let own =
                detects.is_none().then(|| blind.into()).into_iter().chain(run.doubts_about_score());
            warnings.extend(own.map(|warning| format!("{bot} vs {opponent}: {warning}")));
        }
        Self { passed: matches.iter().all(|it| it.failure().is_none()), matches, warnings }
    }

    /// Whether every check held.
    pub fn passed(&self) -> bool {
        self.passed
    }

    /// The first match that a forfeit ended, with the settings to replay the game by.
    pub fn forfeited_run(&self) -> Option<&Report> {
        self.matches.iter().find(|it| it.result == Status::Forfeit).map(|it| &it.run)
    }

    /// The report as Markdown, in which the bots' names and messages stay plain text.
    pub fn to_markdown(&self) -> String {
        self.render(escape_markdown)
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
