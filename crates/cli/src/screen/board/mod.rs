//! The board, at four scales, either in solid colours or in lines.

mod cells;
mod geometry;
mod lines;
mod pieces;
mod solid;
mod wall;

use quoridor_controls::{Board, Spot};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::cells::{fill, middle};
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
