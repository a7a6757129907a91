//! A report as one page that needs no script and no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Report, plots};
use crate::text_table::TextTable;

impl Report {
    /// A self-contained HTML page: the figures, and plots of strength over the games, of their
    /// lengths and of where walls went.
    pub fn to_html(&self) -> String {
        page(&self.title(), &self.conditions(), &self.body())
    }

    fn body(&self) -> Markup {
        html! {
            p.conclusion { (self.conclusion()) }
            @for warning in self.warning_lines() { p.warning { (warning) } }
            main {
                @if let Some(table) = self.cross_table() { section.wide { (table_markup(&table)) } }
                section { (table_markup(&self.bot_table())) }
                section {
                    dl { @for (label, fact) in self.facts() { dt { (label) } dd { (fact) } } }
                }
                @if self.games > 0 {
                    (plots::strength(self))
                    (plots::lengths(self))
                    (plots::walls(self))
                }
            }
        }
    }
}

/// A whole page, with our style sheet.
pub(crate) fn page(title: &str, subtitle: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                header {
                    h1 { (title) }
                    p { (subtitle) }
                }
                (body)
            }
        }
    };
    page.into_string()
}

pub(crate) fn table_markup(table: &TextTable) -> Markup {
    html! {
        table {
            thead { tr { @for cell in &table.header { th { (cell) } } } }
            tbody { @for row in &table.rows { tr { @for cell in row { td { (cell) } } } } }
        }
    }
}
