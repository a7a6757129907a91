//! Fingerprints that are the same on every platform and in every version.

use std::fmt;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, Write};
use std::path::PathBuf;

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

    /// The fingerprint of what the files hold, wherever they are kept. One that cannot be read, as
    /// a program may be, counts as empty.
    pub(crate) fn of_files(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut digest = Self::default();
        for path in paths {
            let length = File::open(path).and_then(|mut file| io::copy(&mut file, &mut digest));
            digest.add_number(length.unwrap_or(0));
        }
        digest
    }

    pub(crate) fn value(&self) -> u64 {
        self.0.finish()
    }

    pub(crate) fn add_text(&mut self, text: &str) {
        self.0.write(text.as_bytes());
    }

    pub(crate) fn add_number(&mut self, number: u64) {
        self.0.write(&number.to_le_bytes());
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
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
