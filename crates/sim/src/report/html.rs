//! A report as one page that needs no other file.

use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use quoridor_text::count;

use super::games::{self, Cell, SCRIPT};
use super::text::rounded_elo;
use super::{Report, plots};
use crate::named_game::NamedGame;
use crate::text_table::{TextTable, with_commas};

impl Report {
    /// A self-contained HTML page: the figures, and plots of strength over the games, of their
    /// lengths and of where walls went. Its first 1,000 games can be replayed there.
    pub fn to_html(&self) -> String {
        let title = if self.bots.len() > 4 { count(self.bots.len(), "bot") } else { self.title() };
        page(&title, &self.conditions(), &self.body())
    }

    fn body(&self) -> Markup {
        let warnings: Vec<_> = self.warning_lines().collect();
        html! {
            p.conclusion { (self.conclusion()) }
            @if !warnings.is_empty() {
                details.warnings open[warnings.len() < 3] {
                    summary { (count(warnings.len(), "warning")) }
                    @for warning in warnings { p.warning { (warning) } }
                }
            }
            main {
                section.wide { (table_markup(&self.standings())) }
                @if self.settings.gauntlet {
                    @for table in self.cross_table().iter() { section.wide { (table_markup(table)) } }
                } @else if !self.pairings.is_empty() {
                    section.wide { h2 { "Each row's share of the points, in percent" } (self.linked_cross_table()) }
                }
                section {
                    dl { @for (label, fact) in self.facts() { dt { (label) } dd { (fact) } } }
                }
                @if self.games > 0 {
                    (plots::strength(self))
                    (plots::lengths(self))
                    (plots::walls(self))
                    section.wide { (self.games_markup()) }
                }
            }
            script { (PreEscaped(SCRIPT)) }
        }
    }

    /// The table of the bots, from the best and with their ratings if they have any.
    fn standings(&self) -> TextTable {
        let mut table = self.bot_table();
        if !self.ratings.is_empty() && !self.settings.gauntlet {
            table.header.insert(1, "Elo".into());
            for (row, rating) in table.rows.iter_mut().zip(&self.ratings) {
                row.insert(1, rounded_elo(rating.elo, rating.elo_margin));
            }
            table.rows = self.ranking().into_iter().map(|bot| table.rows[bot].clone()).collect();
        }
        table
    }

    fn linked_cross_table(&self) -> Markup {
        let (labels, order) = (self.labels(), self.ranking());
        let names: Vec<_> = order.iter().map(|&bot| &*labels[bot]).collect();
        games::cross_table(&names, &|row, column| {
            let (bot, other) = (order[row], order[column]);
            let share = self.pairs_against(bot, other)?.score();
            let link = format!("#{}", pairing_id(&[bot.min(other), bot.max(other)]));
            Some(Cell { text: format!("{:.0}", 100.0 * share), share, link })
        })
    }

    fn games_markup(&self) -> Markup {
        let labels = self.labels();
        let mut pairings = BTreeMap::<_, Vec<_>>::new();
        for played in &self.plots.games {
            let mut bots = played.seats().to_vec();
            bots.sort_unstable();
            pairings.entry(bots).or_default().push(NamedGame::of(played, &labels));
        }
        let shown = self.plots.games.len() as u64;
        html! {
            h2 { "Games" }
            @if shown < self.games {
                p { "Here are " (with_commas(shown)) " of them. " code { "quoridor replay FOLDER" } " has all." }
            }
            @for (bots, its_games) in &pairings {
                @let names: Vec<_> = bots.iter().map(|&bot| &*labels[bot]).collect();
                (games::pairing(&pairing_id(bots), &html! { (names.join(" vs ")) }, its_games))
            }
        }
    }
}

fn pairing_id(bots: &[usize]) -> String {
    bots.iter().fold("games".to_owned(), |id, bot| format!("{id}-{}", bot + 1))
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
                link rel="icon" href="data:,";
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
