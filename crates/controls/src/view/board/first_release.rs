//! The marks of a board as release 0.1.0 gave them. They are filled in from the shapes, for the
//! frontends that were written against it.

#![expect(deprecated, reason = "this file keeps the deprecated fields true")]

use quoridor_session::Colour;
use serde::Serialize;

use super::{Board, PlacedWall, Shape, ShapeKind};
use crate::Spot;

/// A wall on a [`Board`], or the preview of one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fence {
    /// Its name, such as `e3h`.
    pub name: String,
    /// The crossing at its top or left end.
    pub from: Spot,
    /// The crossing at its other end.
    pub to: Spot,
    /// How to draw it.
    pub kind: FenceKind,
    /// Who placed the last wall, or would place the preview.
    pub colour: Option<Colour>,
}

/// What a [`Fence`] is. The kinds should differ in shape, not only in colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum FenceKind {
    /// A wall.
    Placed,
    /// The last wall placed, or one that a figure points out.
    Marked,
    /// A wall that could be placed or, in a review, should have been.
    Preview,
    /// A preview that cannot be placed. A note says why.
    Illegal,
}

/// A pawn's shortest way home.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Route {
    /// Whose it is.
    pub colour: Colour,
    /// Its squares, from the pawn's own.
    pub spots: Vec<Spot>,
}

impl Board {
    pub(super) fn repeat_walls_as_fences(&mut self) {
        let fence = |PlacedWall { name, from, to }: PlacedWall| Fence {
            name,
            from,
            to,
            kind: FenceKind::Placed,
            colour: None,
        };
        self.fences = self.walls.iter().cloned().map(fence).collect();
    }

    pub(super) fn repeat_in_old_fields(&mut self, shape: &Shape) {
        let Shape { kind, colour, ref name, ref spots, rank } = *shape;
        let from = spots[0];
        let to = spots[spots.len() - 1];
        let fence = |kind| Fence { name: name.clone(), from, to, kind, colour };
        let tile = usize::from(to.row) * usize::from(self.size) + usize::from(to.column);
        match kind {
            // The old fields cannot tell several suggestions from a person's own choice.
            _ if rank.is_some() => {}
            ShapeKind::Trail => self.tiles[tile].trail = colour,
            ShapeKind::Dot => self.tiles[tile].dot = colour,
            ShapeKind::Cursor => self.tiles[tile].cursor = true,
            ShapeKind::SuggestedStep => {
                self.tiles[tile].dot = colour;
                self.tiles[tile].cursor = true;
            }
            ShapeKind::Route => {
                self.routes.extend(colour.map(|colour| Route { colour, spots: spots.clone() }));
            }
            ShapeKind::MarkedWall => {
                self.fences.retain(|other| other.name != *name);
                self.fences.push(fence(FenceKind::Marked));
            }
            ShapeKind::Preview | ShapeKind::SuggestedWall => {
                self.fences.push(fence(FenceKind::Preview));
            }
            ShapeKind::IllegalPreview => self.fences.push(fence(FenceKind::Illegal)),
        }
    }
}
