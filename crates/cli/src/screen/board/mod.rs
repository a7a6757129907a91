//! The board, at four scales and in two manners.

mod geometry;
mod lines;
mod pieces;
mod solid;
mod wall;

use quoridor_controls::{Board, Spot};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

pub(super) use self::geometry::Geometry;
use super::theme::Theme;

pub(super) fn draw(buffer: &mut Buffer, board: &Board, geometry: Geometry, theme: Theme) {
    if theme.is_solid() {
        solid::draw(buffer, board, geometry, theme);
    } else {
        lines::draw(buffer, board, geometry, theme);
    }
    pieces::draw(buffer, board, geometry, theme);

    let frame = geometry.frame();
    for (index, (&letter, &digit)) in (0..).zip(board.columns.iter().zip(&board.rows)) {
        let centre = middle(geometry.square(Spot::new(index, index)));
        fill(buffer, Rect { y: frame.bottom(), ..centre }, letter, theme.faint());
        fill(buffer, Rect { x: frame.x - 2, ..centre }, digit, theme.faint());
    }
}

/// Puts a character in those cells. A colour that the style leaves open stays as it is.
fn fill(buffer: &mut Buffer, cells: Rect, glyph: char, style: Style) {
    for position in cells.intersection(buffer.area).positions() {
        buffer[position].modifier = Modifier::empty();
        buffer[position].set_char(glyph).set_style(style);
    }
}

fn middle(cells: Rect) -> Rect {
    Rect::new(cells.x + cells.width / 2, cells.y + cells.height / 2, 1, 1)
}
