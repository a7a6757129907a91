//! The three pictures of a report.

use maud::{Markup, html};

use super::Report;
use super::chart::Chart;
use crate::Estimate;
use crate::text_table::with_commas;

/// The colours that the style sheet has for series.
const COLOURS: usize = 8;

/// Each series of strength over the games, in the band of its margin.
pub(super) fn strength(report: &Report) -> Markup {
    let history = &report.plots.history;
    // The first estimates swing widely and would flatten the rest.
    let settled = history[history.len() / 10..].iter().flat_map(|(_, estimates)| estimates);
    let mut low = f64::MAX;
    let mut high = f64::MIN;
    for estimate in settled {
        low = low.min(estimate.value - estimate.margin);
        high = high.max(estimate.value + estimate.margin);
    }
    let (caption, unit, range) = match (report.lead, report.settings.players) {
        (Some(_), _) => (format!("Lead of {}", report.labels()[0]), "Elo", low..=high),
        (None, 2) => ("Ratings".into(), "Elo", low..=high),
        (None, _) => ("Share of wins".into(), "%", low.max(0.0)..=high.min(100.0)),
    };
    let chart = Chart::new(0.0..=report.games as f64, range);
    let edge = |series: usize, side: f64| {
        history.iter().map(move |(games, estimates)| {
            let Estimate { value, margin } = estimates[series];
            (*games as f64, value + side * margin)
        })
    };
    let marks = html! {
        @for series in 0..history[0].1.len() {
            g class={ "series" (series % COLOURS) } {
                polygon.band points=(chart.points(edge(series, 1.0).chain(edge(series, -1.0).rev()))) {}
                polyline points=(chart.points(edge(series, 0.0))) {}
                @if let Some((x, y)) = edge(series, 0.0).next_back() { (chart.dot(x, y)) }
            }
        }
    };
    html! {
        figure {
            figcaption { (caption) small { "as the games came in, with the 95 % margin" } }
            (chart.draw("games", unit, &marks))
            @if report.lead.is_none() {
                ul.legend {
                    @for (series, label) in report.labels().iter().enumerate() {
                        li class={ "series" (series % COLOURS) } { span { (label) } }
                    }
                }
            }
        }
    }
}

/// A histogram of the games' lengths.
pub(super) fn lengths(report: &Report) -> Markup {
    // Whether a length is odd depends on who won, so a bin of odd width would look jagged.
    let width = 2 * report.lengths.max.div_ceil(120).max(1);
    let counts = report.plots.lengths[..=report.lengths.max].chunks(width);
    let bins: Vec<u64> = counts.map(|bin| bin.iter().sum()).collect();
    let percent = |count: u64| 100.0 * count as f64 / report.games as f64;
    let tallest = percent(bins.iter().copied().max().unwrap_or(0));
    let chart = Chart::new(0.0..=(bins.len() * width) as f64, 0.0..=tallest);
    let marks = html! {
        @for (bin, &count) in bins.iter().enumerate().filter(|(_, count)| **count > 0) {
            @let (from, to) = (bin * width, (bin + 1) * width);
            @let tip = format!("{from} to {} plies: {} games", to - 1, with_commas(count));
            (chart.bar(from as f64, to as f64 - 0.15 * width as f64, percent(count), &tip))
        }
    };
    html! {
        figure {
            figcaption { "Game lengths" small { "openings included" } }
            (chart.draw("plies", "% of games", &marks))
        }
    }
}

/// How often a bot chose each wall: a board for each direction, shaded on one scale.
pub(super) fn walls(report: &Report) -> Markup {
    let most = report.plots.walls.iter().flatten().flatten().copied().max().unwrap_or(0);
    let percent = |count: u64| format!("{:.1} %", 100.0 * count as f64 / report.games as f64);
    let size = usize::from(report.settings.size);
    let cell = 360 / size;
    let file_name = |file: usize| char::from(b'a' + file as u8);
    let grid =
        |size: usize| (0..size).flat_map(move |rank| (0..size).map(move |file| (file, rank)));
    let directions = [("Horizontal walls", 'h', 0), ("Vertical walls", 'v', 90)];
    html! {
        @for ((name, letter, angle), counts) in directions.into_iter().zip(&report.plots.walls) {
            figure {
                figcaption {
                    (name)
                    small { "chosen by the bots; the strongest shade is " (percent(most)) " of games" }
                }
                svg.board viewBox="-22 0 404 382" role="img" aria-label=(name) {
                    @for (file, rank) in grid(size) {
                        rect.square x=(file * cell + 1) y=((size - 1 - rank) * cell + 1)
                            width=(cell - 2) height=(cell - 2) rx="3" {}
                    }
                    @for line in 0..size {
                        text x=(line * cell + cell / 2) y="372" { (file_name(line)) }
                        text x="-11" y=((size - line) * cell - cell / 2) { (line + 1) }
                    }
                    @for (file, rank) in grid(size - 1).filter(|&(file, rank)| counts[rank][file] > 0) {
                        @let count = counts[rank][file];
                        @let (x, y) = ((file + 1) * cell, (size - 1 - rank) * cell);
                        rect.wall x=(x - cell / 2 + 2) y=(y - 7) width=(cell - 4) height="14" rx="4"
                            transform={ "rotate(" (angle) " " (x) " " (y) ")" }
                            fill-opacity=(format!("{:.2}", 0.04 + 0.96 * count as f64 / most as f64)) {
                            title { (file_name(file)) (rank + 1) (letter) ": " (percent(count)) }
                        }
                    }
                }
            }
        }
    }
}
