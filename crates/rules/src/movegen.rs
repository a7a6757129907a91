//! The legal moves of a position.

use crate::{Direction, Grid, MoveSet, Position, Square, SquareSet, WallSet};

impl Position {
    /// Every legal move: none once the game is over, and otherwise at least one.
    #[inline]
    pub fn legal_moves(&self) -> MoveSet {
        let (squares, walls) = (self.pawn_moves(), self.legal_walls());
        let pass = squares.is_empty() && walls.is_empty() && self.winner.is_none();
        MoveSet { squares, walls, pass }
    }

    /// The squares that the mover's pawn can reach, jumps included.
    #[inline]
    pub fn pawn_moves(&self) -> SquareSet {
        if self.winner.is_some() {
            return SquareSet::EMPTY;
        }
        destinations(self.grid(), self.pawn(self.turn), self.maze.occupied())
    }

    /// Those of the [pawn's moves](Self::pawn_moves) that leave it the fewest steps to go.
    #[inline]
    pub fn shortest_steps(&self) -> SquareSet {
        let moves = self.pawn_moves();
        self.grid().nearest(moves, self.goal(self.turn)).map_or(moves, |(nearest, _)| nearest)
    }

    /// The walls that the mover can place.
    #[inline]
    pub fn legal_walls(&self) -> WallSet {
        if self.walls_left[self.turn.index()] == 0 || self.winner.is_some() {
            return WallSet::EMPTY;
        }
        self.open_slots()
    }

    /// The walls that fit and leave every pawn a route, whether or not anyone has one to place.
    #[inline]
    pub fn open_slots(&self) -> WallSet {
        self.maze.open_slots()
    }
}

/// Where a pawn's jumps over its neighbours among `pawns` lead.
pub(crate) fn jumps(grid: &Grid, from: Square, pawns: SquareSet) -> SquareSet {
    let mut targets = SquareSet::EMPTY;
    for direction in Direction::ALL {
        let Some(over) = grid.step(from, direction).filter(|&over| pawns.contains(over)) else {
            continue;
        };
        targets |= match grid.step(over, direction) {
            Some(behind) if !pawns.contains(behind) => behind.into(),
            _ => grid.neighbours(over.into()),
        };
    }
    targets - pawns - from.into()
}

/// Where a pawn can move, given the squares of the other pawns.
#[inline]
pub(crate) fn destinations(grid: &Grid, from: Square, pawns: SquareSet) -> SquareSet {
    let steps = grid.neighbours(from.into());
    if (steps & pawns).is_empty() { steps } else { (steps - pawns) | jumps(grid, from, pawns) }
}
