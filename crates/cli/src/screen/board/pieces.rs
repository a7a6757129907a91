//! What stands on the squares: pawns, dots, the cursor, footprints, routes and suggestions.

use std::cmp::Ordering;

use quoridor_controls::{Board, Pawn, Shape, ShapeKind, Spot};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::cells::{fill, middle};
use super::geometry::Geometry;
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
    for shape in &board.shapes {
        square_mark(buffer, shape, geometry, theme);
    }
    for pawn in &board.pawns {
        sprite(buffer, pawn, geometry, theme);
    }
    for shape in &board.shapes {
        suggestion_label(buffer, shape, geometry, theme);
        // A pawn that is picked up in a set-up would hide its cursor.
        if shape.kind == ShapeKind::Cursor {
            square_mark(buffer, shape, geometry, theme);
        }
    }
}

fn square_mark(buffer: &mut Buffer, shape: &Shape, geometry: Geometry, theme: Theme) {
    let (Some(&spot), Some(colour)) = (shape.spots.last(), shape.colour) else { return };
    let square = geometry.square(spot);
    let dot = if square.height > 1 { '●' } else { '•' };
    match shape.kind {
        ShapeKind::Trail => {
            fill(buffer, middle(square), theme.footprint(colour), ink(shape, theme));
        }
        ShapeKind::Dot => fill(buffer, middle(square), dot, ink(shape, theme)),
        ShapeKind::Cursor => cursor(buffer, square, theme),
        _ => {}
    }
}

/// The number of a suggestion, on its square or in the middle of its wall. A step without a number
/// gets its arrow.
fn suggestion_label(buffer: &mut Buffer, shape: &Shape, geometry: Geometry, theme: Theme) {
    let &[from, to] = &shape.spots[..] else { return };
    let digit = shape.rank.map(|rank| char::from(b'0' + rank));
    let (cell, glyph) = match (shape.kind, digit) {
        (ShapeKind::SuggestedStep, _) => {
            (middle(geometry.square(to)), digit.unwrap_or(arrow(from, to)))
        }
        (ShapeKind::SuggestedWall, Some(digit)) => {
            let centre = Spot::new(from.column.midpoint(to.column), from.row.midpoint(to.row));
            (middle(geometry.crossing(centre)), digit)
        }
        _ => return,
    };
    let style = match shape.colour {
        Some(colour) if theme.is_solid() => {
            Style::new().fg(theme.color(GROOVE)).bg(theme.piece(colour))
        }
        _ => Style::reset().patch(ink(shape, theme)).reversed(),
    };
    fill(buffer, cell, glyph, style.bold());
}

fn cursor(buffer: &mut Buffer, square: Rect, theme: Theme) {
    let style =
        if theme.is_solid() { Style::new().fg(theme.color(BRIGHT)) } else { Style::reset() };
    let left = Rect { width: 1, ..square };
    let right = Rect { x: square.right() - 1, ..left };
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

fn ink(shape: &Shape, theme: Theme) -> Style {
    shape.colour.map_or(Style::new(), |colour| Style::new().fg(theme.piece(colour))).bold()
}

/// An arrow on each square of a route. Routes that share a square stand side by side.
fn routes(buffer: &mut Buffer, board: &Board, geometry: Geometry, theme: Theme) {
    let mut taken: Vec<Rect> = Vec::new();
    let routes = board.shapes.iter().filter(|shape| shape.kind == ShapeKind::Route);
    for (number, route) in routes.enumerate() {
        let lanes = if number % 2 == 0 { [0, 2, 1] } else { [2, 0, 1] };
        let is_free =
            |&index: &usize| board.pawns.iter().all(|pawn| pawn.spot != route.spots[index]);
        for index in (1..route.spots.len()).filter(is_free) {
            // Each arrow points to the next square, and the last one straight on.
            let step = index.min(route.spots.len() - 2);
            let (from, to) = (route.spots[step], route.spots[step + 1]);
            let square = geometry.square(route.spots[index]);
            let centre = middle(square);
            let spacing = if square.width > 5 { 2 } else { 1 };
            let cells = lanes.map(|lane| Rect { x: centre.x + lane * spacing - spacing, ..centre });
            if let Some(cell) = cells.into_iter().find(|cell| !taken.contains(cell)) {
                fill(buffer, cell, arrow(from, to), ink(route, theme));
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
