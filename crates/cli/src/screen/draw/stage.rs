//! A game or the viewer: the status, the board and its buttons, with the panel beside them.

use quoridor_controls::{Button, Field, Note, Side, Stage};
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, centred, right_of, row, spread_width};
use super::panel;
use crate::screen::board::Geometry;

/// The least that the status and the buttons need, however small the board.
const COLUMN: Size = Size::new(39, 22);
const PANEL_WIDTH: std::ops::RangeInclusive<u16> = 30..=42;

pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, stage: &Stage, notes: &[Note]) {
    let room = Size::new(area.width - PANEL_WIDTH.start() - 2, area.height - 2);
    let geometry = Geometry::fitting(stage.board.size, room, canvas.theme.is_solid());
    let size = geometry.size();
    let column_width = size.width.max(COLUMN.width);
    let gap = ((area.width - column_width) / 16).clamp(1, 4);
    let panel_width = (area.width - column_width - 2 * gap).min(*PANEL_WIDTH.end());
    let padding = u16::from(area.height >= size.height + 5);
    let column_height = size.height + 2 + 2 * padding;
    let height = column_height.max(COLUMN.height);
    let both = centred(area, column_width + gap + panel_width, height);

    let column = centred(Rect { width: column_width, ..both }, column_width, column_height);
    let geometry = geometry.at(centred(column, size.width, 1).x, column.y + 1 + padding);
    let column = right_of(column, 2);
    header(canvas, row(column, 0), stage);
    canvas.board(&stage.board, geometry);
    canvas.layout.board = Some(geometry);
    let under = row(column, column.height - 1);
    match &stage.typed {
        Some(text) => canvas.typed_line(under, prompt(stage.field), text),
        None => buttons(canvas, under, stage),
    }
    panel::draw(canvas, right_of(both, column_width + gap), stage, notes);
}

/// Whose turn it is and everyone's walls, or a banner for the winner.
fn header(canvas: &mut Canvas<'_>, area: Rect, stage: &Stage) {
    let theme = canvas.theme;
    let status = format!("{} {}", theme.emblem(stage.colour), stage.status);
    let status = Line::styled(status, theme.ink(stage.colour).bold());
    if stage.is_over {
        canvas.buffer.set_style(area, theme.ink(stage.colour).reversed());
        return canvas.line(area, &status.centered());
    }
    let narrow = stage.sides.len() > 2 && area.width < 50;
    let walls = |side: &Side| {
        let emblem = theme.emblem(side.colour);
        let space = if narrow { "" } else { " " };
        let text = format!(" {space}{emblem}{space}{}", side.walls_left);
        Span::styled(text, theme.ink(side.colour).bold())
    };
    let mut walls: Line<'_> = stage.sides.iter().map(walls).collect();
    if status.width() + walls.width() + 7 <= area.width.into() {
        walls.spans.insert(0, Span::styled("walls", theme.faint()));
    }
    canvas.line(area, &status);
    canvas.line(area, &walls.right_aligned());
}

fn buttons(canvas: &mut Canvas<'_>, area: Rect, stage: &Stage) {
    let label = |button: &Button| Line::from(canvas.button(&button.label, button));
    let labels: Vec<_> = stage.buttons.iter().map(label).collect();
    let gap = if spread_width(&labels, 2) <= area.width { 2 } else { 1 };
    for (cells, button) in canvas.spread(area, &labels, gap).into_iter().zip(&stage.buttons) {
        canvas.target(cells, button.action, None);
    }
}

fn prompt(field: Field) -> &'static str {
    match field {
        Field::Move => ": ",
        Field::Name => "Name: ",
        Field::Comment => "Comment: ",
    }
}
