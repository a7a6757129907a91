//! Makes mirror images agree exactly, by searching the same one of the two.

use quoridor_bot_api::Report;
use quoridor_rules::{Image, Move, Position};

/// Whether a game is searched in the mirror. Its first position that is not symmetric decides, so
/// that what one search has learnt serves the next.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mirror(Option<bool>);

/// The position that is searched in place of the one that was asked about.
#[derive(Clone, Copy)]
pub(crate) struct Root {
    pub(crate) position: Position,
    is_mirrored: bool,
    is_symmetric: bool,
}

impl Mirror {
    /// In a symmetric position, the seed picks the side on which the moves are given.
    pub(crate) fn root(&mut self, position: &Position, seed: u64) -> Root {
        let image = position.image();
        if image == Image::Symmetric {
            return Root { position: *position, is_mirrored: seed % 2 == 1, is_symmetric: true };
        }
        let is_mirrored = *self.0.get_or_insert(image == Image::Reflection);
        let mirrored = if is_mirrored { position.mirrored() } else { None };
        let (position, is_mirrored) = (mirrored.unwrap_or(*position), mirrored.is_some());
        Root { position, is_mirrored, is_symmetric: false }
    }
}

impl Root {
    /// The move that is searched for this one: itself, or its twin.
    pub(crate) fn stand_in(&self, mv: Move) -> Move {
        if !self.is_symmetric {
            return mv;
        }
        std::cmp::max_by_key(mv, mv.mirrored(self.position.size()), |mv| mv.index())
    }

    /// A report on this position, as one on that which was asked about.
    pub(crate) fn answer(&self, report: Report) -> Report {
        if self.is_mirrored { report.mirrored(self.position.size()) } else { report }
    }
}
