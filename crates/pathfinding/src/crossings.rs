//! Bitboards of crossings, the inner points where grooves meet: eight ranks of eight in a `u64`.
//!
//! A wall covers three points in a line: its centre, which is a crossing, and two ends, each a
//! crossing or a point on the border.

use crate::Orientation::{self, Horizontal, Vertical};
use crate::square::STRIDE;
use crate::{Direction, Size, Square, WallSet};

const FIRST_FILE: u64 = 0x0101_0101_0101_0101;
const LAST_FILE: u64 = FIRST_FILE << 7;

/// Each crossing moved one place north or east, along a wall that lies that way.
#[inline]
pub(crate) const fn forward(crossings: u64, along: Orientation) -> u64 {
    match along {
        Horizontal => crossings << 1 & !FIRST_FILE,
        Vertical => crossings << 8,
    }
}

/// Each crossing moved one place south or west, along a wall that lies that way.
#[inline]
pub(crate) const fn back(crossings: u64, along: Orientation) -> u64 {
    match along {
        Horizontal => crossings >> 1 & !LAST_FILE,
        Vertical => crossings >> 8,
    }
}

/// The crossings and their neighbours on either side.
#[inline]
pub(crate) const fn widen(crossings: u64, along: Orientation) -> u64 {
    back(crossings, along) | crossings | forward(crossings, along)
}

/// Every crossing of a board.
#[inline]
pub(crate) const fn all(size: Size) -> u64 {
    static ALL: [u64; 4] = [0x0303, 0x0f0f_0f0f, 0x3f3f_3f3f_3f3f, u64::MAX];
    ALL[size.index()]
}

/// The crossings next to one side of a board.
pub(crate) const fn rim(size: Size, side: Direction) -> u64 {
    let all = all(size);
    all & !match side {
        Direction::North => back(all, Vertical),
        Direction::East => back(all, Horizontal),
        Direction::South => forward(all, Vertical),
        Direction::West => forward(all, Horizontal),
    }
}

/// The crossings at the north-east corners of these squares.
#[inline]
pub(crate) fn north_east_of(squares: u128) -> u64 {
    // Four ranks of nine bits close up into four bytes: first in pairs, then the two pairs.
    let pack = |ranks: u64| {
        let pairs = ranks & 0x03fc_00ff | ranks >> 1 & 0x3_fc00_ff00;
        pairs & 0xffff | pairs >> 2 & 0xffff_0000
    };
    pack(squares as u64) | pack((squares >> (4 * STRIDE)) as u64) << 32
}

/// The way a wall lies that blocks the step, and the centres of the walls that would do so with
/// their first (south or west) half and with their second.
#[inline]
pub(crate) fn blocking(from: Square, direction: Direction) -> (Orientation, [u64; 2]) {
    // Tables, since a branch on the direction would often be mispredicted.
    static CENTRES: [[[u64; 2]; 4]; Square::COUNT] = {
        let mut table = [[[0; 2]; 4]; Square::COUNT];
        let mut index = 0;
        while index < Square::COUNT {
            table[index] = centres_around(Square(index as u8));
            index += 1;
        }
        table
    };
    let along = [Horizontal, Vertical][direction as usize % 2];
    (along, CENTRES[from.index()][direction as usize])
}

/// The centres that [`blocking`] gives for a square, in the order of [`Direction::ALL`].
const fn centres_around(square: Square) -> [[u64; 2]; 4] {
    const fn at(file: u8, rank: u8) -> u64 {
        if file < 8 && rank < 8 { 1 << (rank * 8 + file) } else { 0 }
    }
    let (file, rank) = (square.file(), square.rank());
    let (west, south) = (file.wrapping_sub(1), rank.wrapping_sub(1));
    [
        [at(file, rank), at(west, rank)],
        [at(file, rank), at(file, south)],
        [at(file, south), at(west, south)],
        [at(west, rank), at(west, south)],
    ]
}

/// Which neighbouring crossings a wall joins.
#[derive(Clone, Copy)]
pub(crate) struct Links {
    east: u64,
    north: u64,
}

impl Links {
    #[inline]
    pub(crate) const fn new(walls: WallSet, size: Size) -> Self {
        let (horizontal, vertical) = (walls.centres(Horizontal), walls.centres(Vertical));
        Self {
            east: (horizontal | back(horizontal, Horizontal)) & back(all(size), Horizontal),
            north: (vertical | back(vertical, Vertical)) & back(all(size), Vertical),
        }
    }

    /// The seeds, and all crossings that walls join to them.
    #[inline]
    pub(crate) const fn group(self, seeds: u64) -> u64 {
        let mut group = seeds;
        loop {
            let across = (group & self.east) << 1 | group >> 1 & self.east;
            let along = (group & self.north) << 8 | group >> 8 & self.north;
            if (across | along) & !group == 0 {
                return group;
            }
            group |= across | along;
        }
    }
}
