//! What stands on the squares: pawns, dots, the cursor, footprints and routes.

use std::cmp::Ordering;

use quoridor_controls::{Board, Pawn, Spot, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{Geometry, fill, middle};
use crate::screen::theme::{BRIGHT, GROOVE, Theme};

/// A pawn at each scale. The `*` is where its emblem goes.
const PAWNS: [&[&str]; 4] = [
    &["▐*▌"],
    &[" ▗█▖ ", " ▐*▌ "],
    &["  ▟█▙  ", "  ▝█▘  ", " ▟█*█▙ "],
    &["   ▄▄▄   ", "  ▝███▘  ", "   ▟*▙   ", " ▗█████▖ "],
];

pub(super) fn draw(buffer: &mut Buffer, board: &Board, geometry: Geometry, theme: Theme) {
    routes(buffer, board, geometry, theme);
    for tile in &board.tiles {
        marks(buffer, tile, geometry.square(tile.spot), theme);
    }
    for pawn in &board.pawns {
        sprite(buffer, pawn, geometry, theme);
    }
}

fn marks(buffer: &mut Buffer, tile: &Tile, square: Rect, theme: Theme) {
    let dot = if square.height > 1 { '●' } else { '•' };
    let footprint = tile.trail.map(|colour| (theme.footprint(colour), colour));
    if let Some((glyph, colour)) = tile.dot.map(|colour| (dot, colour)).or(footprint) {
        fill(buffer, middle(square), glyph, Style::new().fg(theme.piece(colour)).bold());
    }
    if tile.cursor {
        let style =
            if theme.is_solid() { Style::new().fg(theme.color(BRIGHT)) } else { Style::reset() };
        let (left, right) =
            (Rect { width: 1, ..square }, Rect { x: square.right() - 1, width: 1, ..square });
        for (side, [whole, top, bottom]) in [(left, ['[', '┏', '┗']), (right, [']', '┓', '┛'])]
        {
            if square.height < 3 {
                fill(buffer, middle(side), whole, style.bold());
            } else {
                fill(buffer, Rect { height: 1, ..side }, top, style);
                fill(buffer, Rect { y: side.bottom() - 1, height: 1, ..side }, bottom, style);
            }
        }
    }
}

/// An arrow on each square of a route. Routes that share a square stand side by side.
fn routes(buffer: &mut Buffer, board: &Board, geometry: Geometry, theme: Theme) {
    let mut taken: Vec<Rect> = Vec::new();
    for (index, route) in board.routes.iter().enumerate() {
        let lanes = if index % 2 == 0 { [0, 2, 1] } else { [2, 0, 1] };
        let is_free =
            |&index: &usize| board.pawns.iter().all(|pawn| pawn.spot != route.spots[index]);
        for index in (1..route.spots.len()).filter(is_free) {
            // Each arrow points to the next square, and the last one straight on.
            let step = index.min(route.spots.len() - 2);
            let (from, to) = (route.spots[step], route.spots[step + 1]);
            let square = geometry.square(route.spots[index]);
            let (centre, spacing) = (middle(square), if square.width > 5 { 2 } else { 1 });
            let cells = lanes.map(|lane| Rect { x: centre.x + lane * spacing - spacing, ..centre });
            if let Some(cell) = cells.into_iter().find(|cell| !taken.contains(cell)) {
                fill(
                    buffer,
                    cell,
                    arrow(from, to),
                    Style::new().fg(theme.piece(route.colour)).bold(),
                );
                taken.push(cell);
            }
        }
    }
}

fn arrow(from: Spot, to: Spot) -> char {
    match (to.column.cmp(&from.column), to.row.cmp(&from.row)) {
        (Ordering::Less, _) => '←',
        (Ordering::Greater, _) => '→',
        (_, Ordering::Less) => '↑',
        _ => '↓',
    }
}

fn sprite(buffer: &mut Buffer, pawn: &Pawn, geometry: Geometry, theme: Theme) {
    let square = geometry.square(pawn.spot);
    let colour = theme.piece(pawn.colour);
    let body = Style::new().fg(colour);
    let emblem = if theme.is_solid() {
        Style::new().fg(theme.color(GROOVE)).bg(colour)
    } else {
        body.reversed()
    };
    if !theme.is_solid() {
        fill(buffer, square, ' ', Style::reset());
    }
    if !theme.unicode {
        let centre = middle(square);
        for (x, glyph) in (centre.x - 1..).zip(['(', theme.emblem(pawn.colour), ')']) {
            fill(buffer, Rect { x, ..centre }, glyph, emblem.bold());
        }
        return;
    }
    let glyphs = PAWNS[geometry.scale].iter().flat_map(|line| line.chars());
    for (cell, glyph) in square.positions().zip(glyphs) {
        let cell = Rect::new(cell.x, cell.y, 1, 1);
        match glyph {
            '*' => fill(buffer, cell, theme.emblem(pawn.colour), emblem),
            ' ' => {}
            // Many fonts leave a seam between full blocks.
            '█' if theme.is_solid() => fill(buffer, cell, ' ', emblem),
            _ => fill(buffer, cell, glyph, body),
        }
    }
}
