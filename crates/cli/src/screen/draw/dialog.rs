//! A question, or the list of keys, in a box over the screen.

use quoridor_controls::{Action, Button, Dialog, KeyHelp};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::canvas::{Canvas, centred, row, spread_width, wrapped};

const TEXT_WIDTH: u16 = 44;
/// The border and the space inside it, on both sides together.
const SIDES: u16 = 6;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, dialog: &Dialog) {
    let pill = |answer: &Button| {
        let key = answer.key.map(|key| format!(" ({key})")).unwrap_or_default();
        Line::from(canvas.pill(&format!("{}{key}", answer.label), answer))
    };
    let pills: Vec<_> = dialog.answers.iter().map(pill).collect();
    let mut lines = key_table(canvas, dialog);
    let width = lines.iter().map(|line| line.width() as u16).fold(TEXT_WIDTH, u16::max);
    if !dialog.text.is_empty() {
        lines.extend(wrapped(&dialog.text, width, Style::new()));
    }
    let fits = |count: &usize| pills.chunks(*count).all(|pills| spread_width(pills, 2) <= width);
    let per_row = (1..=pills.len()).rev().find(fits).unwrap_or(1);
    let first_row = lines.len() as u16 + 1;
    let height = first_row + 2 * pills.len().div_ceil(per_row) as u16;

    let frame = centred(area, width + SIDES, height + 3);
    Clear.render(frame, canvas.buffer);
    let inner = canvas.boxed(frame, &dialog.title, canvas.theme.accent()).inner(Margin::new(1, 1));
    canvas.lines(inner, &lines);
    let mut answers = dialog.answers.iter().enumerate();
    for (line, pills) in (first_row..).step_by(2).zip(pills.chunks(per_row)) {
        for (cells, (index, answer)) in
            canvas.spread(row(inner, line), pills, 2).into_iter().zip(&mut answers)
        {
            canvas.target(cells, answer.action, Some(Action::Focus(index)));
        }
    }
}

fn key_table(canvas: &Canvas<'_>, dialog: &Dialog) -> Vec<Line<'static>> {
    let width = dialog.keys.iter().map(|help| help.keys.chars().count()).max().unwrap_or(0);
    let keys = |keys: &str| Span::styled(format!("{keys:>width$}  "), canvas.theme.accent());
    let line = |help: &KeyHelp| Line::from(vec![keys(&help.keys), help.effect.clone().into()]);
    dialog.keys.iter().map(line).collect()
}
