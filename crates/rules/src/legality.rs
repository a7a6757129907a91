//! Why a move is refused.

use crate::{Direction, Move, Player, Position, Square, Wall};

/// The reason why a move cannot be played. Its text does not repeat the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// Someone has won.
    #[error("the game is over")]
    GameOver,
    /// The square or wall is not on a board of this size.
    #[error("it is off the board")]
    OffBoard,
    /// The mover's pawn is on that square already.
    #[error("the pawn is already there")]
    AlreadyThere,
    /// That player's pawn is on the square.
    #[error("the pawn of {0} stands there")]
    Occupied(Player),
    /// That wall is in the pawn's way.
    #[error("the wall {0} is in the way")]
    Blocked(Wall),
    /// A side-step, while the straight jump to that square is possible.
    #[error("a pawn may go beside another only when it cannot jump it, and {0} is open")]
    JumpIsOpen(Square),
    /// The square is neither a step nor a jump from that one, where the pawn stands.
    #[error("the pawn on {0} moves one square up, down, left or right, or jumps a pawn next to it")]
    OutOfReach(Square),
    /// The mover holds no wall.
    #[error("there is no wall left to place")]
    NoWallsLeft,
    /// The wall would overlap that one.
    #[error("it overlaps the wall {0}")]
    Overlaps(Wall),
    /// The wall would cross that one.
    #[error("it crosses the wall {0}")]
    Crosses(Wall),
    /// The wall would leave that player without a route.
    #[error("it would leave {0} without a route")]
    ShutsIn(Player),
    /// A pass, while there is another move.
    #[error("only a player without any other move may pass")]
    MustMove,
}

impl Position {
    /// Checks a move without playing it.
    ///
    /// ```
    /// # use quoridor_rules::{IllegalMove, Player, Position};
    /// let position: Position = " / d1f1 / e1 e9 / 9 9 / 1".parse()?;
    /// assert_eq!(position.check("e2h".parse()?), Err(IllegalMove::ShutsIn(Player::One)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the move is illegal.
    #[inline]
    pub fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        let legal = match mv {
            Move::Pawn(square) => self.pawn_moves().contains(square),
            Move::Wall(wall) => self.legal_walls().contains(wall),
            Move::Pass => self.legal_moves().contains(mv),
        };
        if legal { Ok(()) } else { Err(self.refusal(mv)) }
    }

    #[cold]
    fn refusal(&self, mv: Move) -> IllegalMove {
        match mv {
            _ if self.winner.is_some() => IllegalMove::GameOver,
            Move::Pawn(square) => self.pawn_refusal(square),
            Move::Wall(_) if self.walls_left(self.turn) == 0 => IllegalMove::NoWallsLeft,
            Move::Wall(wall) => self.wall_refusal(wall),
            Move::Pass => IllegalMove::MustMove,
        }
    }

    /// Why a wall is not one of the maze's open slots.
    pub(crate) fn wall_refusal(&self, wall: Wall) -> IllegalMove {
        match self.grid().conflict(wall) {
            _ if !self.grid().slots().contains(wall) => IllegalMove::OffBoard,
            Some(other) if other == wall.rotated() => IllegalMove::Crosses(other),
            Some(other) => IllegalMove::Overlaps(other),
            None => {
                let grid = self.grid().with_wall(wall);
                let shut_in = |&p: &Player| grid.distance(self.pawn(p), self.goal(p)).is_none();
                IllegalMove::ShutsIn(self.players().find(shut_in).unwrap_or(self.turn))
            }
        }
    }

    fn pawn_refusal(&self, to: Square) -> IllegalMove {
        let from = self.pawn(self.turn);
        match self.pawn_at(to) {
            _ if !self.grid().squares().contains(to) => IllegalMove::OffBoard,
            _ if to == from => IllegalMove::AlreadyThere,
            Some(player) => IllegalMove::Occupied(player),
            None => Direction::ALL
                .into_iter()
                .find_map(|direction| self.obstacle(from, direction, to))
                .unwrap_or(IllegalMove::OutOfReach(from)),
        }
    }

    /// What stops a step or jump that sets out in that direction, if one could end on `to`.
    fn obstacle(&self, from: Square, direction: Direction, to: Square) -> Option<IllegalMove> {
        let wall = |square, side| self.grid().wall_beside(square, side).map(IllegalMove::Blocked);
        let next = from.step(direction)?;
        if next == to {
            return wall(from, direction);
        }
        self.pawn_at(next)?;
        let onward = Direction::ALL.into_iter().find(|&onward| next.step(onward) == Some(to))?;
        let blocked = wall(from, direction).or_else(|| wall(next, onward));
        blocked.or_else(|| next.step(direction).map(IllegalMove::JumpIsOpen))
    }
}
