//! The review beside the board: its graph, its progress and its words.

use std::ops::Range;

use quoridor_controls::{GraphPoint, Mark, ReviewPanel, Verdict};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, below, right_of, row, wrapped};
use crate::graph;
use crate::screen::theme::Theme;

/// Lines that are kept free for words and notes, so that the usual ones move nothing.
pub(super) const TEXT_LINES: u16 = 9;

/// Draws the graph's box at the top of the area, and gives the room that is left.
pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, review: &ReviewPanel) -> Rect {
    let bar_height = if area.height < 28 { 5 } else { 9 };
    let title = format!("{}'s chances", review.colours[0]);
    let inner = canvas.boxed(Rect { height: bar_height + 3, ..area }, &title, canvas.theme.faint());
    for line in 0..bar_height {
        let label = graph::label(line.into(), bar_height.into());
        canvas.line(row(inner, line), &Line::styled(label, canvas.theme.faint()));
    }
    let plot = right_of(inner, graph::LABEL_WIDTH as u16);
    let mut previous = 0..0;
    for (cells, plies) in plot.columns().zip(graph::columns(review.graph.len(), plot.width.into()))
    {
        let is_repeat = plies == previous;
        previous = plies.clone();
        column(canvas, cells, review, plies, is_repeat);
    }
    if let Some(percent) = review.progress {
        progress(canvas, row(inner, bar_height), percent);
    }
    accuracy(canvas, row(area, bar_height + 2), review);
    below(area, bar_height + 3)
}

/// Writes each side's accuracy on the box's lower border.
fn accuracy(canvas: &mut Canvas<'_>, border: Rect, review: &ReviewPanel) {
    let theme = canvas.theme;
    let mut line = Line::from(Span::styled(" accuracy ", Style::reset()));
    for (&colour, percent) in review.colours.iter().zip(review.accuracy) {
        let Some(percent) = percent else { continue };
        let text = format!("{} {percent}% ", theme.emblem(colour));
        line.push_span(Span::styled(text, Style::reset().patch(theme.ink(colour))));
    }
    if line.spans.len() > 1 {
        canvas.spread(border, &[line], 0);
    }
}

/// A bar, and under it the mark of a bad move or of the viewer's place.
fn column(
    canvas: &mut Canvas<'_>,
    area: Rect,
    review: &ReviewPanel,
    plies: Range<usize>,
    is_repeat: bool,
) {
    let theme = canvas.theme;
    let bar_height = area.height - 1;
    let importance = |point: &&GraphPoint| {
        (point.current, point.mark.as_ref().map(|mark| (mark.turning_point, mark.verdict)))
    };
    let Some(point) = review.graph[plies].iter().max_by_key(importance) else { return };
    canvas.target(area, point.action, None);
    if let Some(chance) = point.chance {
        let style = theme.bar(review.colours, point.current);
        for line in 0..bar_height {
            let glyph = match graph::cell(chance, line.into(), bar_height.into()) {
                ' ' if point.current && !theme.is_solid() => '│',
                glyph => glyph,
            };
            canvas.line(row(area, line), &Span::styled(glyph.to_string(), style).into());
        }
    }
    let sign = match &point.mark {
        _ if is_repeat => return,
        Some(mark) => mark_sign(mark, point.current, theme),
        None if point.current => Span::styled("↑", theme.accent()),
        None => return,
    };
    canvas.line(row(area, bar_height), &sign.into());
}

fn mark_sign(mark: &Mark, is_current: bool, theme: Theme) -> Span<'static> {
    let mut style = theme.ink(mark.colour);
    if mark.verdict >= Verdict::Blunder || mark.turning_point {
        style = style.bold();
    }
    let sign = if mark.turning_point { "^" } else { "?" };
    Span::styled(sign, if is_current { style.reversed() } else { style })
}

fn progress(canvas: &mut Canvas<'_>, area: Rect, percent: u8) {
    let width = usize::from(area.width) - graph::LABEL_WIDTH;
    let done = width * usize::from(percent) / 100;
    let spans = vec![
        Span::raw(format!("{percent:2}% ")),
        Span::styled("█".repeat(done), canvas.theme.accent()),
        Span::styled("░".repeat(width - done), canvas.theme.faint()),
    ];
    canvas.line(area, &Line::from(spans).style(Style::reset()));
}

/// The summary, and the comment on what the board shows.
pub(super) fn words(review: &ReviewPanel, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let mut lines = wrapped(&review.summary, width, theme.accent());
    lines.extend(review.comment.iter().flat_map(|text| wrapped(text, width, Style::new())));
    lines
}
