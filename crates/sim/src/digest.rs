//! Fingerprints that are the same on every platform and in every version.

use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;
use quoridor_rules::{Game, Move, Orientation, Square, Wall};

/// A 64-bit FNV-1a hash. It displays as sixteen hexadecimal digits.
#[derive(Default)]
pub(crate) struct Digest(FnvHasher);

impl Digest {
    /// The fingerprint of a game's start and moves, made from coordinates rather than from how
    /// the rules happen to store them.
    pub(crate) fn of_game(game: &Game) -> u64 {
        let start = game.start();
        let mut hasher = FnvHasher::default();
        hasher.write(&[start.size().get(), start.turn().number()]);
        for player in start.players() {
            hasher.write(&[square_code(start.pawn(player)), start.walls_left(player)]);
        }
        let walls = start.walls().iter().fold(0_u128, |set, wall| set | 1 << wall_code(wall));
        hasher.write(&walls.to_le_bytes());
        for &mv in game.moves() {
            hasher.write(&[match mv {
                Move::Wall(wall) => wall_code(wall),
                Move::Pawn(square) => 128 + square_code(square),
                Move::Pass => u8::MAX,
            }]);
        }
        hasher.finish()
    }

    pub(crate) fn add_number(&mut self, number: u64) {
        self.0.write(&number.to_le_bytes());
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0.finish())
    }
}

fn square_code(square: Square) -> u8 {
    9 * square.rank() + square.file()
}

fn wall_code(wall: Wall) -> u8 {
    64 * u8::from(wall.orientation() == Orientation::Vertical) + 8 * wall.rank() + wall.file()
}
