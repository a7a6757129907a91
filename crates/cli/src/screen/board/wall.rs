//! The walls of a board and its marks in the shape of a wall, as one list to draw.

use quoridor_controls::{Board, Colour, ShapeKind, Spot};

pub(super) struct Wall {
    pub(super) from: Spot,
    pub(super) to: Spot,
    /// `None` for a plain wall.
    pub(super) mark: Option<ShapeKind>,
    pub(super) colour: Option<Colour>,
}

impl Wall {
    /// All of them, in the order to draw them.
    pub(super) fn all(board: &Board) -> Vec<Self> {
        use ShapeKind::{IllegalPreview, MarkedWall, Preview, SuggestedWall};
        let plain = board.walls.iter().map(|wall| Self {
            from: wall.from,
            to: wall.to,
            mark: None,
            colour: None,
        });
        let marks = board.shapes.iter().filter_map(|shape| match (shape.kind, &shape.spots[..]) {
            (MarkedWall | SuggestedWall | Preview | IllegalPreview, &[from, to]) => {
                // A suggestion that stands alone is drawn as boldly as a preview.
                let is_bold = shape.kind == SuggestedWall && shape.rank.is_none();
                let mark = Some(if is_bold { Preview } else { shape.kind });
                Some(Self { from, to, mark, colour: shape.colour })
            }
            _ => None,
        });
        plain.chain(marks).collect()
    }

    pub(super) fn is_horizontal(&self) -> bool {
        self.from.row == self.to.row
    }
}
