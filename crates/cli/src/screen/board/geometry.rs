//! Which cells a board covers.
//!
//! Squares and grooves alternate, with a groove all round as the frame. A groove between rows always
//! has a line of text to itself, even where only half of that line is painted as groove.

use quoridor_controls::{Point, Spot};
use ratatui::layout::{Position, Rect, Size};

use super::wall::Wall;

/// The columns left of the frame, for the rows' digits. The letters take one line under it.
const LABEL_WIDTH: u16 = 2;

/// A square's columns and lines, and a groove's columns when painted solid. From the smallest.
const SCALES: [(u16, u16, u16); 4] = [(3, 1, 1), (5, 2, 1), (7, 3, 2), (9, 4, 2)];

#[derive(Clone, Copy, Debug)]
pub(in crate::screen) struct Geometry {
    /// The frame's top left cell.
    origin: Position,
    squares: u16,
    /// The index of the scale.
    pub(super) scale: usize,
    square: Size,
    /// A groove's width in columns, and its height in half lines.
    pub(super) groove: u16,
}

impl Geometry {
    /// The largest board that fits the room with its labels, or else the smallest.
    pub(in crate::screen) fn fitting(squares: u8, room: Size, solid: bool) -> Self {
        let at_scale = |scale: usize| {
            let (width, height, groove) = SCALES[scale];
            Self {
                origin: Position::new(LABEL_WIDTH, 0),
                squares: squares.into(),
                scale,
                square: Size::new(width, height),
                groove: if solid { groove } else { 1 },
            }
        };
        let fits =
            |board: &Self| board.size().width <= room.width && board.size().height <= room.height;
        (0..SCALES.len()).rev().map(at_scale).find(fits).unwrap_or(at_scale(0))
    }

    /// Moves the board so that its top left corner, labels included, is at that cell.
    pub(in crate::screen) fn at(self, x: u16, y: u16) -> Self {
        Self { origin: Position::new(x + LABEL_WIDTH, y), ..self }
    }

    /// The cells that it takes, labels included.
    pub(in crate::screen) fn size(self) -> Size {
        Size::new(self.frame().width + LABEL_WIDTH, self.frame().height + 1)
    }

    pub(in crate::screen) fn frame(self) -> Rect {
        let (across, down) = self.pitch();
        let Position { x, y } = self.origin;
        Rect::new(x, y, self.squares * across + self.groove, self.squares * down + 1)
    }

    pub(in crate::screen) fn square(self, spot: Spot) -> Rect {
        let corner = self.crossing(spot);
        Rect::new(corner.right(), corner.bottom(), self.square.width, self.square.height)
    }

    /// The cells where the grooves cross at the top left of that square.
    pub(in crate::screen) fn crossing(self, spot: Spot) -> Rect {
        let (across, down) = self.pitch();
        let (x, y) = (u16::from(spot.column) * across, u16::from(spot.row) * down);
        Rect::new(self.origin.x + x, self.origin.y + y, self.groove, 1)
    }

    /// The groove between a wall's two ends.
    pub(super) fn wall(self, wall: &Wall) -> Rect {
        let (from, to) = (self.crossing(wall.from), self.crossing(wall.to));
        if from.y == to.y {
            Rect::new(from.right(), from.y, to.x - from.right(), 1)
        } else {
            Rect::new(from.x, from.bottom(), from.width, to.y - from.bottom())
        }
    }

    /// The point of the board in that cell. A square's cells keep clear of the grooves, and its
    /// middle cell counts as nearer to the crossing above, since the half line below is its own too.
    pub(in crate::screen) fn point(self, cell: Position) -> Option<Point> {
        let along = |offset: u16, groove: u16, square: u16| {
            let (whole, rest) = (offset / (groove + square), offset % (groove + square));
            let inside = |cell| 0.2 + 0.6 * (f32::from(cell) + 0.45) / f32::from(square);
            f32::from(whole) + rest.checked_sub(groove).map_or(0.0, inside)
        };
        self.frame().contains(cell).then(|| {
            let x = along(cell.x - self.origin.x, self.groove, self.square.width);
            Point::new(x, along(cell.y - self.origin.y, 1, self.square.height))
        })
    }

    /// The columns and the lines from one square to the next.
    fn pitch(self) -> (u16, u16) {
        (self.square.width + self.groove, self.square.height + 1)
    }
}
