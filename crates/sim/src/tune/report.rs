//! What a tuning found: data for scripts, text for a terminal, and a page of plots.

use std::collections::BTreeMap;
use std::fmt;

use maud::{Markup, html};
use quoridor_text::printable;
use serde::{Serialize, Serializer};

use super::parameter::Parameter;
use super::state::{Checkpoint, State};
use crate::Settings;
use crate::report::chart::Chart;
use crate::report::html::{page, table_markup};
use crate::text_table::{TextTable, with_commas};

/// A value this near to an end of its range, as a share of the range, earns a warning.
const NEAR_END: f64 = 0.03;

/// The result of a [`Tuning`](crate::Tuning). It serializes to the JSON of `tune --json`, displays
/// as text and makes a page with [`to_html`](Self::to_html).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TuningReport {
    /// The value found for each parameter, by name.
    #[serde(serialize_with = "whole_as_integers")]
    pub values: BTreeMap<String, f64>,
    /// The games that the values rest on.
    pub games: u64,
    /// Whether the tuning reached its end, rather than being stopped.
    pub complete: bool,
    /// The games that a side lost by failing, by an illegal move or on time.
    pub forfeits: u64,
    /// Reasons to read the values with care, as sentences.
    pub warnings: Vec<String>,
    /// What was tuned.
    pub parameters: Vec<Parameter>,
    /// How the games were played, as a match of the bot against itself.
    pub settings: Settings,
    #[serde(skip)]
    history: Vec<Checkpoint>,
}

/// Writes `80.0` as `80`, so that a script can hand it to an option that takes only whole numbers.
fn whole_as_integers<S: Serializer>(
    values: &BTreeMap<String, f64>,
    to: S,
) -> Result<S::Ok, S::Error> {
    let number = |value: f64| -> serde_json::Value {
        if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
    };
    to.collect_map(values.iter().map(|(name, &value)| (name, number(value))))
}

impl TuningReport {
    pub(super) fn new(state: &State) -> Self {
        let latest = state.latest();
        let complete = latest.games == state.settings.games;
        let mut values = BTreeMap::new();
        let mut warnings = Vec::new();
        if !complete {
            warnings.push("The tuning has not reached its end.".into());
        }
        for (parameter, &value) in state.parameters.iter().zip(&latest.values) {
            let name = parameter.name();
            values.insert(name.into(), parameter.round(value));
            let room = (value - parameter.min).min(parameter.max - value);
            if complete && room < NEAR_END * (parameter.max - parameter.min) {
                warnings
                    .push(format!("{name} is at an end of its range; its best may lie beyond."));
            }
        }
        warnings.extend(state.code.warnings());
        if let Some(first) = &state.first_forfeit {
            warnings.push(format!("{} games were forfeited. {first}", with_commas(state.forfeits)));
        }
        Self {
            values,
            games: latest.games,
            complete,
            forfeits: state.forfeits,
            warnings,
            parameters: state.parameters.clone(),
            settings: state.settings.clone(),
            history: state.history.clone(),
        }
    }

    /// A self-contained HTML page, with a plot of each value over the games.
    pub fn to_html(&self) -> String {
        let body = html! {
            @for warning in &self.warnings { p.warning { (printable(warning)) } }
            main {
                section.wide { (table_markup(&self.table())) }
                @for index in 0..self.parameters.len() { (self.plot(index)) }
            }
        };
        page(&self.title(), &self.conditions(), &body)
    }

    fn title(&self) -> String {
        format!("Tuning {}", printable(&self.settings.bots[0]))
    }

    fn conditions(&self) -> String {
        format!("{} games, {}", with_commas(self.games), self.settings.describe())
    }

    fn table(&self) -> TextTable {
        let mut table = TextTable::new(["option", "start", "tuned", "range"]);
        for parameter in &self.parameters {
            table.rows.push(vec![
                printable(parameter.name()),
                parameter.start().to_string(),
                self.values[parameter.name()].to_string(),
                format!("{} to {}", parameter.min, parameter.max),
            ]);
        }
        table
    }

    fn plot(&self, index: usize) -> Markup {
        let parameter = &self.parameters[index];
        let name = printable(parameter.name());
        let mut chart = Chart::new(0.0..=self.settings.games as f64, parameter.min..=parameter.max);
        if !parameter.integer {
            chart = chart.with_fractional_y(parameter.min..=parameter.max);
        }
        let mut line = self.history.iter().map(|it| (it.games as f64, it.values[index]));
        let marks = html! {
            g.series0 {
                polyline points=(chart.points(line.clone())) {}
                @if let Some((x, y)) = line.next_back() { (chart.dot(x, y)) }
            }
        };
        html! {
            figure {
                figcaption {
                    (name)
                    small { "from " (parameter.start()) " to " (self.values[parameter.name()]) }
                }
                (chart.draw("games", "value", &marks))
            }
        }
    }
}

impl fmt::Display for TuningReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}\n\n{}", self.title(), self.conditions(), self.table())?;
        if !self.warnings.is_empty() {
            writeln!(f)?;
        }
        self.warnings.iter().try_for_each(|warning| writeln!(f, "Warning: {}", printable(warning)))
    }
}
