//! A tournament's site: the standings and the cross table, and a page of games for each bot.

use std::fs;
use std::path::Path;

use maud::{Markup, html};

use super::roster::slug;
use super::standings::{Standing, TournamentReport, points};
use super::store::{Journal, Manifest, SITE};
use crate::Error;
use crate::named_game::NamedGame;
use crate::report::games::{self, Cell, SCRIPT};
use crate::report::html::page;
use crate::text_table::with_commas;

struct Site<'a> {
    report: &'a TournamentReport,
    journal: &'a Journal,
    /// For each of the standings, the bot's place among the names and its slug.
    bots: Vec<(usize, String)>,
}

/// Replaces the folder's site.
pub(super) fn write(
    folder: &Path,
    manifest: &Manifest,
    journal: &Journal,
    report: &TournamentReport,
) -> Result<(), Error> {
    let (names, bots) = (manifest.names(), report.standings.len());
    let locate = |own: &Standing| (names.partition_point(|name| *name < own.name), slug(&own.name));
    let site = Site { report, journal, bots: report.standings.iter().map(locate).collect() };
    let (root, pages) = (folder.join(SITE), folder.join(SITE).join("bots"));
    if pages.exists() {
        fs::remove_dir_all(&pages).map_err(Error::io("replace", &pages))?;
    }
    fs::create_dir_all(&pages).map_err(Error::io("create", &pages))?;
    let write = |path: &Path, text: &str| fs::write(path, text).map_err(Error::io("write", path));
    write(&root.join("replay.js"), SCRIPT)?;
    for (row, own) in report.standings.iter().enumerate() {
        let results = format!("Place {} of {bots}, with {}", own.place, own.describe_points());
        let path = pages.join(format!("{}.html", site.bots[row].1));
        write(&path, &page(&own.name, &results, &site.of_bot(row)))?;
    }
    let games = with_commas(report.games);
    let conditions = format!("{bots} bots, {games} games, {}", manifest.settings.describe());
    write(&report.site, &page("Tournament", &conditions, &site.index()))
}

impl Site<'_> {
    fn index(&self) -> Markup {
        let standings = &self.report.standings;
        let names: Vec<_> = standings.iter().map(|own| own.name.as_str()).collect();
        let cell = |row: usize, column: usize| {
            let ([own, other], games) = self.result(row, column);
            let link = format!("bots/{}.html#{}", self.bots[row].1, column + 1);
            (!games.is_empty()).then(|| Cell {
                text: own.to_string(),
                share: 0.5 + (own - other) / (2 * games.len()) as f64,
                link,
            })
        };
        html! {
            p.conclusion { (self.report.conclusion()) " " a href="#cross" { "Cross table" } }
            main {
                section.wide {
                    table.standings {
                        thead { tr { th { "#" } th { "bot" } th { "points" } th.roomy { "games" } th.roomy { "wins" } th { "forfeits" } th { "Elo" } } }
                        tbody {
                            @for (own, (_, slug)) in standings.iter().zip(&self.bots) {
                                tr {
                                    td { (own.place) }
                                    td { a href={ "bots/" (slug) ".html" } title=(own.name) { (own.name) } }
                                    td { (own.points) }
                                    td.roomy { (own.games) }
                                    td.roomy { (own.wins) }
                                    td { (own.forfeits) }
                                    td { (format!("{:+}", own.elo.round() as i64)) }
                                }
                            }
                        }
                    }
                }
                section.wide #cross { h2 { "Each row's points against each column" } (games::cross_table(&names, &cell)) }
            }
        }
    }

    fn of_bot(&self, row: usize) -> Markup {
        html! {
            nav { p { a href="../index.html" { "Standings" } } }
            main {
                section.wide {
                    h2 { "Games" }
                    @for (column, opponent) in self.report.standings.iter().enumerate().filter(|&(column, _)| column != row) {
                        @let ([own, other], its_games) = self.result(row, column);
                        @let heading = html! { b { (own) "–" (other) } "against " (opponent.name) };
                        (games::pairing(&(column + 1).to_string(), &heading, its_games))
                    }
                }
            }
            script src="../replay.js" {}
        }
    }

    /// The points of two bots of the standings against each other, and their games.
    fn result(&self, row: usize, column: usize) -> ([f64; 2], Vec<&NamedGame>) {
        let games: Vec<_> = self.journal.between(self.bots[row].0, self.bots[column].0).collect();
        let total = |bot: usize| {
            games.iter().fold(0.0, |sum, game| sum + points(game, &self.report.standings[bot].name))
        };
        ([total(row), total(column)], games)
    }
}
