//! The board as a player sees it: turned so that the player runs towards the last row.

use quoridor_rules::{Direction, Grid, Move, Size, Square, Wall};

/// Where each square and wall of one board is seen from one side.
#[derive(Clone, Debug)]
pub(crate) struct Viewpoint {
    /// Each square and wall as it is seen, by its [`Move::index`].
    seen: [Move; Move::COUNT],
    /// The square or wall that is seen as each, by that one's index.
    actual: [Move; Move::COUNT],
}

impl Viewpoint {
    /// The view of a player who runs to that side.
    pub(crate) fn new(size: Size, goal: Direction) -> Self {
        let grid = Grid::new(size);
        let squares = grid.squares().iter().map(Move::Pawn);
        let mut viewpoint =
            Self { seen: [Move::Pass; Move::COUNT], actual: [Move::Pass; Move::COUNT] };
        for actual in squares.chain(grid.slots().iter().map(Move::Wall)) {
            let seen = match goal {
                Direction::North => actual,
                Direction::East => transposed(actual).mirrored(size),
                Direction::South => actual.mirrored(size).flipped(size),
                Direction::West => transposed(actual).flipped(size),
            };
            viewpoint.seen[actual.index()] = seen;
            viewpoint.actual[seen.index()] = actual;
        }
        viewpoint
    }

    /// A square or a wall of the board, as the player sees it.
    #[inline]
    pub(crate) fn seen(&self, actual: impl Into<Move>) -> Move {
        self.seen[actual.into().index()]
    }

    /// The square or wall of the board that the player sees as `seen`.
    #[inline]
    pub(crate) fn actual(&self, seen: impl Into<Move>) -> Move {
        self.actual[seen.into().index()]
    }

    /// The column and the row in which a square is seen.
    #[inline]
    pub(crate) fn coordinates(&self, square: Square) -> (u8, u8) {
        match self.seen(square) {
            Move::Pawn(seen) => (seen.file(), seen.rank()),
            _ => (0, 0),
        }
    }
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
