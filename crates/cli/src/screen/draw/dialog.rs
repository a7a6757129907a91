//! A question, or a list, in a box over the screen.

use quoridor_controls::{Action, Button, Dialog, KeyHelp};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::canvas::{Canvas, centred, row, spread_width, wrapped};

const TEXT_WIDTH: u16 = 44;
const LIST_WIDTH: u16 = 60;
/// The border and the space inside it, on both sides together.
const SIDES: u16 = 6;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, dialog: &Dialog, scroll: u16) {
    let button = |answer: &Button| {
        let key = answer.key.map(|key| format!(" ({key})")).unwrap_or_default();
        Line::from(canvas.button(&format!("{}{key}", answer.label), answer))
    };
    let buttons: Vec<_> = dialog.answers.iter().map(button).collect();
    let mut lines = key_table(canvas, dialog);
    let min_width = if dialog.lines.is_empty() { TEXT_WIDTH } else { LIST_WIDTH };
    let width = lines.iter().map(|line| line.width() as u16).fold(min_width, u16::max);
    if !dialog.text.is_empty() {
        lines.extend(wrapped(&dialog.text, width, Style::new()));
    }
    let indented = textwrap::Options::new(width.into()).subsequent_indent("  ");
    lines.extend(
        dialog.lines.iter().flat_map(|text| textwrap::wrap(text, &indented)).map(Line::from),
    );
    let fits =
        |count: &usize| buttons.chunks(*count).all(|buttons| spread_width(buttons, 2) <= width);
    let per_row = (1..=buttons.len()).rev().find(fits).unwrap_or(1);
    let answers_height = 2 * buttons.len().div_ceil(per_row) as u16;
    let room = area.height.saturating_sub(answers_height + 4);
    let all_lines = u16::try_from(lines.len()).unwrap_or(u16::MAX);
    let shown = all_lines.min(room);
    let first_row = shown + 1;
    let height = first_row + answers_height;

    let frame = centred(area, width + SIDES, height + 3);
    Clear.render(frame, canvas.buffer);
    let inner = canvas.boxed(frame, &dialog.title, canvas.theme.accent()).inner(Margin::new(1, 1));
    let skipped = canvas.scrolling(frame, all_lines - shown, scroll);
    canvas.lines(Rect { height: shown, ..inner }, &lines[skipped.into()..]);
    let mut answers = dialog.answers.iter().enumerate();
    for (line, buttons) in (first_row..).step_by(2).zip(buttons.chunks(per_row)) {
        let places = canvas.spread(row(inner, line), buttons, 2);
        for (cells, (index, answer)) in places.into_iter().zip(&mut answers) {
            canvas.target(cells, answer.action, Some(Action::Focus(index)));
        }
    }
}

/// Asks for the name of a file to import or restore.
pub(super) fn file_prompt(canvas: &mut Canvas<'_>, area: Rect, name: &str) {
    let frame = centred(area, LIST_WIDTH + SIDES, 7);
    Clear.render(frame, canvas.buffer);
    let inner = canvas.boxed(frame, "Which file?", canvas.theme.accent()).inner(Margin::new(1, 1));
    canvas.typed_line(row(inner, 0), "", name);
    let help = "Type its name, or drop it here. Enter reads it, Esc cancels.";
    canvas.line(row(inner, 2), &Line::styled(help, canvas.theme.faint()));
}

fn key_table(canvas: &Canvas<'_>, dialog: &Dialog) -> Vec<Line<'static>> {
    let width = dialog.keys.iter().map(|help| help.keys.chars().count()).max().unwrap_or(0);
    let keys = |keys: &str| Span::styled(format!("{keys:>width$}  "), canvas.theme.accent());
    let line = |help: &KeyHelp| Line::from(vec![keys(&help.keys), help.effect.clone().into()]);
    dialog.keys.iter().map(line).collect()
}
