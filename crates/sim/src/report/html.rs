//! A report as one page that needs no script and no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Report, plots};
use crate::table::Table;

impl Report {
    /// A self-contained HTML page: the figures, and plots of strength over the games, of their
    /// lengths and of where walls went.
    pub fn to_html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title()) }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body { (self.body()) }
            }
        };
        page.into_string()
    }

    fn body(&self) -> Markup {
        html! {
            header {
                h1 { (self.title()) }
                p { (self.conditions()) }
            }
            p.conclusion { (self.conclusion()) }
            @for caution in self.cautions() { p.warning { (caution) } }
            main {
                @if let Some(table) = self.cross_table() { section.wide { (markup(&table)) } }
                section { (markup(&self.bot_table())) }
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

fn markup(table: &Table) -> Markup {
    html! {
        table {
            thead { tr { @for cell in &table.header { th { (cell) } } } }
            tbody { @for row in &table.rows { tr { @for cell in row { td { (cell) } } } } }
        }
    }
}
