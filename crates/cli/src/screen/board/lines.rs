//! The squares and the walls in lines, for terminals with few colours or few characters.

use quoridor_controls::{Board, ShapeKind, Spot};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::cells::{fill, middle};
use super::geometry::Geometry;
use super::wall::Wall;
use crate::screen::theme::Theme;

const CROSSINGS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];

pub(super) fn draw(buffer: &mut Buffer, board: &Board, geometry: Geometry, theme: Theme) {
    grid(buffer, board.size, geometry, theme.faint());
    for tile in &board.tiles {
        let square = geometry.square(tile.spot);
        // A corner that is the goal of two players is shared down the middle.
        for (half, &colour) in (0..).zip(&tile.goals) {
            let skipped = half * square.width / 2;
            let part = Rect { x: square.x + skipped, width: square.width - skipped, ..square };
            fill(buffer, part, '░', theme.ink(colour));
        }
    }
    label_goals(buffer, board, geometry, theme);
    for wall in Wall::all(board) {
        let ink = wall.colour.map_or(Style::new(), |colour| theme.ink(colour)).bold();
        let along = |horizontal, vertical| if wall.is_horizontal() { horizontal } else { vertical };
        let (glyph, style) = match wall.mark {
            Some(ShapeKind::MarkedWall) => (along('═', '║'), ink.reversed()),
            Some(ShapeKind::SuggestedWall) => (along('╌', '╎'), ink),
            Some(ShapeKind::Preview) => ('▒', ink),
            Some(ShapeKind::IllegalPreview) => ('╳', theme.alarm().reversed()),
            _ => ('█', Style::new()),
        };
        fill(buffer, geometry.wall(&wall), glyph, Style::reset().patch(style));
    }
}

fn grid(buffer: &mut Buffer, size: u8, geometry: Geometry, style: Style) {
    let frame = geometry.frame();
    for index in 0..=size {
        let crossing = geometry.crossing(Spot::new(index, index));
        fill(buffer, Rect { y: crossing.y, height: 1, ..frame }, '─', style);
        fill(buffer, Rect { x: crossing.x, width: 1, ..frame }, '│', style);
    }
    let third = |index: u8| usize::from(index > 0) + usize::from(index == size);
    for (column, row) in (0..=size).flat_map(|row| (0..=size).map(move |column| (column, row))) {
        let glyph = CROSSINGS[third(row)][third(column)];
        fill(buffer, geometry.crossing(Spot::new(column, row)), glyph, style);
    }
}

/// Without colours a tint cannot say whose goal it is, so the frame beside it has an emblem.
fn label_goals(buffer: &mut Buffer, board: &Board, geometry: Geometry, theme: Theme) {
    let frame = geometry.frame();
    let half = board.size / 2;
    let last = board.size - 1;
    let centre = middle(geometry.square(Spot::new(half, half)));
    let sides = [
        (Spot::new(half, 0), Rect { y: frame.y, ..centre }),
        (Spot::new(half, last), Rect { y: frame.bottom() - 1, ..centre }),
        (Spot::new(0, half), Rect { x: frame.x, ..centre }),
        (Spot::new(last, half), Rect { x: frame.right() - 1, ..centre }),
    ];
    for (spot, cell) in sides {
        for &colour in &board.tiles[usize::from(spot.row * board.size + spot.column)].goals {
            fill(buffer, cell, theme.footprint(colour), Style::reset().patch(theme.ink(colour)));
        }
    }
}
