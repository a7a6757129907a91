//! The legal moves of a position.

use crate::{Direction, MoveSet, Position, Square, SquareSet, WallSet};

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
        let from = self.pawn(self.turn);
        let pawns = self.maze.occupied();
        let steps = self.grid().neighbours(from.into());
        if (steps & pawns).is_empty() { steps } else { (steps | self.jumps(from, pawns)) - pawns }
    }

    /// The walls that the mover can place.
    #[inline]
    pub fn legal_walls(&self) -> WallSet {
        if self.walls_left[self.turn.index()] == 0 || self.winner.is_some() {
            return WallSet::EMPTY;
        }
        self.maze.open_slots()
    }

    /// Where jumps over the neighbouring pawns lead. Side-steps may end on other pawns.
    fn jumps(&self, from: Square, pawns: SquareSet) -> SquareSet {
        let grid = self.grid();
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
        targets
    }
}
