//! One position stands for four: its mirror image, and both with the players exchanged.

use quoridor_rules::{Move, Player, Position, ZobristKey};

/// A position of two as the tree keeps it, and how it was turned over to get there.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(crate) position: Position,
    is_flipped: bool,
    is_mirrored: bool,
}

impl View {
    pub(crate) fn of(position: &Position) -> Self {
        let flipped = if position.turn() == Player::One { None } else { position.flipped() };
        let upright = flipped.unwrap_or(*position);
        let position = upright.original();
        Self { position, is_flipped: flipped.is_some(), is_mirrored: position != upright }
    }

    pub(crate) fn key(&self) -> ZobristKey {
        ZobristKey::of(&self.position)
    }

    /// A move of either position as a move of the other.
    pub(crate) fn turn_over(&self, mv: Move) -> Move {
        let size = self.position.size();
        let mv = if self.is_flipped { mv.flipped(size) } else { mv };
        if self.is_mirrored { mv.mirrored(size) } else { mv }
    }
}
