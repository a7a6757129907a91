//! The board as a player sees it: turned so that the player runs towards the last row.

use quoridor_rules::{Direction, Grid, Move, Size, Square, Wall, WallSet};

/// Where each square and wall of one board is seen from one side. Each table goes by
/// [`Move::index`].
#[derive(Clone, Debug)]
pub(crate) struct Viewpoint {
    /// The column and the row in which each square or wall is seen.
    coordinates: [(u8, u8); Move::COUNT],
    /// Its [`cell`].
    cells: [u8; Move::COUNT],
    /// Each wall's [`wall_number`].
    wall_numbers: [u8; Move::COUNT],
    /// The square or wall of the board that is seen as each.
    actual: [Move; Move::COUNT],
    goal: Direction,
    /// Every place for a wall on this board.
    slots: WallSet,
}

impl Viewpoint {
    /// The view of a player who runs to that side.
    pub(crate) fn new(size: Size, goal: Direction) -> Self {
        let mut viewpoint = Self {
            coordinates: [(0, 0); Move::COUNT],
            cells: [0; Move::COUNT],
            wall_numbers: [0; Move::COUNT],
            actual: [Move::Pass; Move::COUNT],
            goal,
            slots: Grid::new(size).slots(),
        };
        let grid = Grid::new(size);
        let squares = grid.squares().iter().map(Move::Pawn);
        for actual in squares.chain(grid.slots().iter().map(Move::Wall)) {
            let seen = match goal {
                Direction::North => actual,
                Direction::East => transposed(actual).mirrored(size),
                Direction::South => actual.mirrored(size).flipped(size),
                Direction::West => transposed(actual).flipped(size),
            };
            viewpoint.coordinates[actual.index()] = coordinates(seen);
            viewpoint.cells[actual.index()] = cell(seen, size) as u8;
            if let Move::Wall(wall) = seen {
                viewpoint.wall_numbers[actual.index()] = wall_number(wall, size) as u8;
            }
            viewpoint.actual[seen.index()] = actual;
        }
        viewpoint
    }

    /// The column and the row in which a square is seen.
    #[inline]
    pub(crate) fn coordinates(&self, square: Square) -> (u8, u8) {
        self.coordinates[Move::Pawn(square).index()]
    }

    /// The [`cell`] in which a square or a wall of the board is seen.
    #[inline]
    pub(crate) fn cell(&self, actual: impl Into<Move>) -> usize {
        self.cells[actual.into().index()].into()
    }

    /// The [`wall_number`] of a wall of the board, as it is seen.
    #[inline]
    pub(crate) fn wall_number(&self, wall: Wall) -> usize {
        self.wall_numbers[Move::Wall(wall).index()].into()
    }

    /// Marks those walls, and no others, in a list that goes by [`wall_number`].
    #[inline]
    pub(crate) fn mark_walls(&self, walls: WallSet, marks: &mut [bool]) {
        static BITS: [[bool; 8]; 256] = {
            let (mut bits, mut i) = ([[false; 8]; 256], 0);
            while i < 256 * 8 {
                bits[i / 8][i % 8] = (i / 8) >> (i % 8) & 1 == 1;
                i += 1;
            }
            bits
        };
        // On the standard board for two, a set's bits are in the order of the list, or in its reverse.
        let seen = match (marks.len(), self.goal) {
            (Wall::COUNT, Direction::North) => walls.bits(),
            (Wall::COUNT, Direction::South) => walls.bits().reverse_bits().rotate_left(64),
            _ => {
                // Few walls are illegal, so it is quicker to go through those.
                marks.fill(true);
                for wall in self.slots - walls {
                    marks[self.wall_number(wall)] = false;
                }
                return;
            }
        };
        for (marks, byte) in marks.as_chunks_mut().0.iter_mut().zip(seen.to_le_bytes()) {
            *marks = BITS[usize::from(byte)];
        }
    }

    /// The square or wall of the board that the player sees as `seen`.
    #[inline]
    pub(crate) fn actual(&self, seen: impl Into<Move>) -> Move {
        self.actual[seen.into().index()]
    }
}

fn coordinates(seen: Move) -> (u8, u8) {
    match seen {
        Move::Pawn(square) => (square.file(), square.rank()),
        Move::Wall(wall) => (wall.file(), wall.rank()),
        Move::Pass => (0, 0),
    }
}

/// The place of a square within its plane, or of a wall within the two planes of walls.
pub(crate) fn cell(seen: Move, size: Size) -> usize {
    let plane = if let Move::Wall(wall) = seen { wall.orientation() as u8 } else { 0 };
    let (column, row) = coordinates(seen);
    usize::from((plane * size.get() + row) * size.get() + column)
}

/// A wall's place among the actions that are walls.
fn wall_number(seen: Wall, size: Size) -> usize {
    let crossings = size.get() - 1;
    usize::from((seen.orientation() as u8 * crossings + seen.rank()) * crossings + seen.file())
}

/// The move with files and ranks exchanged.
fn transposed(mv: Move) -> Move {
    let exchanged = match mv {
        Move::Pawn(square) => Square::new(square.rank(), square.file()).map(Move::Pawn),
        Move::Wall(wall) => {
            Wall::new(wall.rank(), wall.file(), wall.orientation().rotated()).map(Move::Wall)
        }
        Move::Pass => None,
    };
    exchanged.unwrap_or(mv)
}
