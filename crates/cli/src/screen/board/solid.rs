//! The squares and the walls in solid colours. Half blocks make each cell two nearly square pixels.

use quoridor_controls::{Board, ShapeKind, Spot, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::cells::{fill, middle};
use super::geometry::Geometry;
use super::wall::Wall;
use crate::screen::theme::{BRIGHT, CURSOR, GROOVE, MARK, RED, SQUARE, Theme, WALL};

/// The frame's pixels, two to a cell. Those left `Reset` show the terminal's background.
struct Pixels {
    area: Rect,
    colors: Vec<Color>,
}

pub(super) fn draw(buffer: &mut Buffer, board: &Board, geometry: Geometry, theme: Theme) {
    let frame = geometry.frame();
    // With thin grooves, the upper half of a groove's line belongs to what is above it.
    let overhang = 2 - geometry.groove;
    let with_overhang =
        |cells: Rect| Rect { y: cells.y * 2, height: cells.height * 2 + overhang, ..cells };
    let without_overhang = |cells: Rect| Rect {
        y: cells.y * 2 + overhang,
        height: cells.height * 2 - overhang,
        ..cells
    };

    let area = Rect { y: frame.y * 2, height: frame.height * 2, ..frame };
    let mut pixels = Pixels { area, colors: vec![Color::Reset; area.area() as usize] };
    pixels.paint(without_overhang(frame), |_| theme.color(GROOVE));
    for tile in &board.tiles {
        let square = with_overhang(geometry.square(tile.spot));
        pixels.paint(square, |pixel| square_color(board, tile, square, pixel, theme));
    }
    for pawn in &board.pawns {
        // A pawn's sprite takes whole lines, so its foot is the half line below them.
        let centre = middle(geometry.square(pawn.spot));
        let foot = Rect::new(centre.x - 1, geometry.square(pawn.spot).bottom() * 2, 3, overhang);
        pixels.paint(foot, |_| theme.piece(pawn.colour));
    }
    let walls = Wall::all(board);
    for wall in &walls {
        let cells = geometry.wall(wall);
        let area =
            if wall.is_horizontal() { without_overhang(cells) } else { with_overhang(cells) };
        pixels.paint(area, |pixel| wall_color(wall, area, pixel, theme));
    }
    pixels.show(buffer, frame);
    for wall in &walls {
        decorate(buffer, wall, geometry, theme);
    }
}

fn square_color(board: &Board, tile: &Tile, square: Rect, pixel: Position, theme: Theme) -> Color {
    let has_cursor =
        board.shapes.iter().any(|it| it.kind == ShapeKind::Cursor && it.spots == [tile.spot]);
    match tile.goals[..] {
        _ if has_cursor => theme.color(CURSOR),
        [] => theme.color(SQUARE),
        [colour] => theme.goal(colour),
        // A corner is the goal of two players. Each gets the triangle along its own edge.
        [first, second, ..] => {
            let Spot { column, row } = tile.spot;
            let from_side =
                if column == 0 { pixel.x - square.x } else { square.right() - 1 - pixel.x };
            let from_end =
                if row == 0 { pixel.y - square.y } else { square.bottom() - 1 - pixel.y };
            let first_owns_row =
                board.tiles[usize::from(row * board.size + 1)].goals.contains(&first);
            theme.goal(if (from_end < from_side) == first_owns_row { first } else { second })
        }
    }
}

/// The colour of one pixel of a wall. A preview or a suggestion is four dashes with three gaps.
fn wall_color(wall: &Wall, area: Rect, pixel: Position, theme: Theme) -> Color {
    let (along, length, thickness) = if wall.is_horizontal() {
        (pixel.x - area.x, area.width, area.height)
    } else {
        (pixel.y - area.y, area.height, area.width)
    };
    let in_gap = (2 * along + 1) * 7 / (2 * length) % 2 == 1;
    match (wall.mark, wall.colour) {
        (Some(ShapeKind::IllegalPreview), _) => theme.color(RED),
        (Some(ShapeKind::Preview), Some(colour)) if in_gap => theme.goal(colour),
        (Some(ShapeKind::SuggestedWall), Some(colour)) if !in_gap => theme.piece(colour),
        (Some(ShapeKind::SuggestedWall), _) => theme.color(GROOVE),
        (Some(ShapeKind::Preview), _) => owner_color(wall, theme),
        (Some(ShapeKind::MarkedWall), _) if thickness == 1 => owner_color(wall, theme),
        _ => theme.color(WALL),
    }
}

fn owner_color(wall: &Wall, theme: Theme) -> Color {
    wall.colour.map_or(theme.color(MARK), |colour| theme.piece(colour))
}

/// Outlines the last wall, and crosses out an illegal one. A thin wall has its outline inside.
fn decorate(buffer: &mut Buffer, wall: &Wall, geometry: Geometry, theme: Theme) {
    let cells = geometry.wall(wall);
    let colour = owner_color(wall, theme);
    let core = if wall.is_horizontal() { '━' } else { '┃' };
    match wall.mark {
        Some(ShapeKind::MarkedWall) if geometry.groove > 1 => outline(buffer, cells, colour),
        Some(ShapeKind::MarkedWall) => {
            fill(buffer, cells, core, Style::new().fg(theme.color(BRIGHT)).bg(colour));
        }
        Some(ShapeKind::IllegalPreview) => fill(buffer, cells, '╳', theme.on(BRIGHT, RED)),
        _ => {}
    }
}

/// There are no thin blocks for a cell's top and right, but their opposites can be reversed.
fn outline(buffer: &mut Buffer, wall: Rect, colour: Color) {
    let style = Style::new().fg(colour);
    fill(buffer, Rect { y: wall.y - 1, height: 1, ..wall }, '▂', style);
    fill(buffer, Rect { y: wall.bottom(), height: 1, ..wall }, '▆', style.reversed());
    fill(buffer, Rect { x: wall.x - 1, width: 1, ..wall }, '▌', style.reversed());
    fill(buffer, Rect { x: wall.right(), width: 1, ..wall }, '▌', style);
}

impl Pixels {
    fn paint(&mut self, area: Rect, color: impl Fn(Position) -> Color) {
        for pixel in area.positions() {
            let index = self.index(pixel.x, pixel.y);
            self.colors[index] = color(pixel);
        }
    }

    fn show(&self, buffer: &mut Buffer, frame: Rect) {
        for Position { x, y } in frame.intersection(buffer.area).positions() {
            let [upper, lower] = [0, 1].map(|half| self.colors[self.index(x, y * 2 + half)]);
            let cell = buffer[(x, y)].set_bg(upper);
            if lower != upper {
                cell.set_char('▄').set_fg(lower);
            }
        }
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y - self.area.y) * usize::from(self.area.width) + usize::from(x - self.area.x)
    }
}
