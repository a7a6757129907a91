//! The move list. It scrolls so that the current move stays in sight.

use quoridor_controls::{Entry, Round, Stage};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, right_of, row};

/// The columns of a round's number, and of each of its moves.
const CELL: u16 = 4;

/// Side lines that lie deeper than this are indented no further.
const MAX_INDENT: usize = 4;

/// One line of the list: a round, or a part of a side line.
enum Row<'a> {
    Round(&'a Round),
    SideLine { indent: u16, entries: &'a [Entry] },
}

/// The widths of a round's number and of each of its moves.
#[derive(Clone, Copy)]
struct Widths {
    number: u16,
    entry: u16,
}

/// Rounds fill columns from the top. Side lines need the whole width.
pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, stage: &Stage) {
    let mut entries = stage.rounds.iter().flat_map(|round| &round.entries);
    let has_marks = entries.any(|it| it.mark.is_some() || it.has_comment);
    let widths = Widths {
        number: CELL.max(stage.rounds.len().to_string().len() as u16 + 2),
        // A mark takes one column more than the space after a move.
        entry: CELL + 1 + u16::from(stage.review().is_some() || has_marks),
    };
    let rows = rows(stage, area.width);
    let round_width = widths.number + widths.entry * stage.sides.len() as u16;
    let columns =
        if rows.len() > stage.rounds.len() { 1 } else { (area.width / round_width).max(1) };
    let lines = usize::from(area.height);
    let capacity = usize::from(columns) * lines;
    let current = rows.iter().position(Row::is_current).unwrap_or(0);
    let first = current.saturating_sub(capacity / 2).min(rows.len().saturating_sub(capacity));

    for (index, content) in rows.iter().skip(first).take(capacity).enumerate() {
        let left = (index / lines) as u16 * (area.width / columns);
        let line = right_of(row(area, (index % lines) as u16), left);
        match *content {
            Row::Round(round) => draw_round(canvas, line, round, widths),
            Row::SideLine { indent, entries } => draw_side_line(canvas, line, indent, entries),
        }
    }
}

fn rows(stage: &Stage, width: u16) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for round in &stage.rounds {
        rows.push(Row::Round(round));
        for side_line in &round.side_lines {
            let indent = 1 + side_line.nesting.min(MAX_INDENT) as u16;
            let mut rest = &side_line.entries[..];
            while !rest.is_empty() {
                let mut used = usize::from(indent) + 1;
                let fits = |entry: &&Entry| {
                    used += side_line_text(entry).concat().len();
                    used <= width.into()
                };
                let (entries, later) = rest.split_at(rest.iter().take_while(fits).count().max(1));
                rows.push(Row::SideLine { indent, entries });
                rest = later;
            }
        }
    }
    rows
}

impl Row<'_> {
    fn is_current(&self) -> bool {
        let entries = match *self {
            Self::Round(round) => &round.entries,
            Self::SideLine { entries, .. } => entries,
        };
        entries.iter().any(|entry| entry.current)
    }
}

fn draw_round(canvas: &mut Canvas<'_>, line: Rect, round: &Round, widths: Widths) {
    let number = format!("{:>1$}.", round.number, usize::from(widths.number - 2));
    canvas.line(line, &Line::styled(number, canvas.theme.faint()));
    for (x, entry) in (widths.number..).step_by(widths.entry.into()).zip(&round.entries) {
        let text = format!(" {} ", marked(entry));
        draw_entry(canvas, right_of(line, x - 1), widths.entry, text, entry);
    }
}

fn draw_side_line(canvas: &mut Canvas<'_>, line: Rect, indent: u16, entries: &[Entry]) {
    let faint = canvas.theme.faint();
    canvas.line(right_of(line, 1), &Line::styled("│".repeat(indent.into()), faint));
    let mut rest = right_of(line, indent + 1);
    for entry in entries {
        let [number, text] = side_line_text(entry);
        canvas.line(rest, &Line::styled(&number, faint));
        rest = right_of(rest, number.len() as u16);
        let width = text.len() as u16;
        draw_entry(canvas, rest, width, text, entry);
        rest = right_of(rest, width);
    }
}

/// What stands before a move of a side line, and the move.
fn side_line_text(entry: &Entry) -> [String; 2] {
    [format!(" {}", entry.number.as_deref().unwrap_or_default()), marked(entry)]
}

/// A move with its verdict, or else with a star if it has a comment.
fn marked(entry: &Entry) -> String {
    let star = if entry.has_comment { "*" } else { "" };
    format!("{}{}", entry.text, entry.mark.as_ref().map_or(star, |mark| &mark.symbol))
}

fn draw_entry(canvas: &mut Canvas<'_>, area: Rect, width: u16, text: String, entry: &Entry) {
    let cells = Rect { width: area.width.min(width), ..area };
    let emphasis = if entry.current { Style::new().reversed().bold() } else { Style::new() };
    let style = canvas.theme.ink(entry.colour).patch(emphasis);
    canvas.line(cells, &Span::styled(text, style).into());
    if let Some(action) = entry.action {
        canvas.target(cells, action, None);
    }
}
