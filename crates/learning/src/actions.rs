//! Moves as numbers.

use quoridor_rules::{Direction, Grid, Move, Orientation, Position, Square, Wall};

use crate::viewpoint::Viewpoint;
use crate::{Encoding, Error};

/// The columns to the right and the rows forward that each of the first actions moves the pawn.
#[rustfmt::skip]
const PAWN_ACTIONS: [(i8, i8); 12] = [
    (0, 1), (1, 0), (0, -1), (-1, 0),
    (0, 2), (2, 0), (0, -2), (-2, 0),
    (1, 1), (1, -1), (-1, -1), (-1, 1),
];

const FIRST_WALL: usize = PAWN_ACTIONS.len();

impl Encoding {
    /// The number of actions: 141 on the standard board.
    pub const fn action_count(&self) -> usize {
        self.pass_action() + 1
    }

    /// The action of a legal move.
    ///
    /// # Errors
    /// If the position is of another board, or the move is illegal.
    pub fn action_of(&self, position: &Position, mv: Move) -> Result<usize, Error> {
        self.check_board(position)?;
        position.check(mv).map_err(|why| Error::Illegal(mv, why))?;
        Ok(self.legal_action(position, mv))
    }

    /// The legal move that an action stands for.
    ///
    /// # Errors
    /// If the position is of another board, there is no such action, or its move is illegal.
    #[inline]
    pub fn move_of(&self, position: &Position, action: usize) -> Result<Move, Error> {
        self.check_board(position)?;
        let mv = self.unchecked_move(position, action)?;
        position.check(mv).map_err(|why| Error::Illegal(mv, why))?;
        Ok(mv)
    }

    /// The move that an action stands for, legal or not.
    #[inline]
    pub(crate) fn unchecked_move(&self, position: &Position, action: usize) -> Result<Move, Error> {
        let viewpoint = self.viewpoint(position, position.turn());
        Ok(if let Some(&(right, forward)) = PAWN_ACTIONS.get(action) {
            let (column, row) = viewpoint.coordinates(position.pawn(position.turn()));
            let to =
                Square::new(column.wrapping_add_signed(right), row.wrapping_add_signed(forward));
            let to = to.filter(|&to| position.grid().squares().contains(to));
            viewpoint.actual(to.ok_or(Error::OffBoard(action))?)
        } else if action == self.pass_action() {
            Move::Pass
        } else {
            let Some(wall) = self.seen_wall(action) else {
                return Err(Error::NoSuchAction(self.action_count()));
            };
            viewpoint.actual(wall)
        })
    }

    /// For each action, whether it is legal.
    ///
    /// # Errors
    /// If the position is of another board.
    pub fn mask(&self, position: &Position) -> Result<Vec<bool>, Error> {
        self.check_board(position)?;
        Ok(self.masks([Some(position)].into_iter()))
    }

    /// For each action, the one that does the same in the [mirrored](Position::mirrored) position.
    ///
    /// # Errors
    /// With four players.
    pub fn mirrored_actions(&self) -> Result<Vec<usize>, Error> {
        self.check_mirror()?;
        let mut mirrored: Vec<_> = (0..self.action_count()).collect();
        for (action, &(right, forward)) in PAWN_ACTIONS.iter().enumerate() {
            mirrored[action] = pawn_action((-right, forward));
        }
        let upright = Viewpoint::new(self.size(), Direction::North);
        for wall in Grid::new(self.size()).slots() {
            if let Move::Wall(image) = Move::Wall(wall).mirrored(self.size()) {
                mirrored[FIRST_WALL + upright.wall_number(wall)] =
                    FIRST_WALL + upright.wall_number(image);
            }
        }
        Ok(mirrored)
    }

    /// Each position's mask, one after another. Without a position, no action is legal.
    pub(crate) fn masks<'a>(
        &self,
        positions: impl ExactSizeIterator<Item = Option<&'a Position>>,
    ) -> Vec<bool> {
        let mut masks = vec![false; positions.len() * self.action_count()];
        for (position, mask) in positions.zip(masks.chunks_exact_mut(self.action_count())) {
            if let Some(position) = position {
                self.write_mask(position, mask);
            }
        }
        masks
    }

    /// Marks the legal actions in a mask that is all false.
    #[inline]
    pub(crate) fn write_mask(&self, position: &Position, mask: &mut [bool]) {
        let moves = position.legal_moves();
        let viewpoint = self.viewpoint(position, position.turn());
        for to in moves.pawn_moves() {
            mask[step_action(viewpoint, position, to)] = true;
        }
        if !moves.walls().is_empty() {
            viewpoint.mark_walls(moves.walls(), &mut mask[FIRST_WALL..self.pass_action()]);
        }
        mask[self.pass_action()] = moves.contains(Move::Pass);
    }

    #[inline]
    pub(crate) fn legal_action(&self, position: &Position, mv: Move) -> usize {
        let viewpoint = self.viewpoint(position, position.turn());
        match mv {
            Move::Pawn(to) => step_action(viewpoint, position, to),
            Move::Wall(wall) => FIRST_WALL + viewpoint.wall_number(wall),
            Move::Pass => self.pass_action(),
        }
    }

    /// The places for a wall's centre along one side of the board.
    const fn crossings(&self) -> usize {
        self.size().get() as usize - 1
    }

    const fn pass_action(&self) -> usize {
        FIRST_WALL + 2 * self.crossings() * self.crossings()
    }

    /// The wall of an action, as it is seen.
    #[inline]
    fn seen_wall(&self, action: usize) -> Option<Wall> {
        let place = u8::try_from(action.checked_sub(FIRST_WALL)?).ok()?;
        let crossings = self.crossings() as u8;
        let orientation = Orientation::ALL.get(usize::from(place / crossings / crossings))?;
        Wall::new(place % crossings, place / crossings % crossings, *orientation)
    }
}

/// The action that takes the mover's pawn to a square that it can reach.
#[inline]
fn step_action(viewpoint: &Viewpoint, position: &Position, to: Square) -> usize {
    let from = viewpoint.coordinates(position.pawn(position.turn()));
    let to = viewpoint.coordinates(to);
    pawn_action((to.0 as i8 - from.0 as i8, to.1 as i8 - from.1 as i8))
}

#[inline]
fn pawn_action((right, forward): (i8, i8)) -> usize {
    /// The action for each offset from −2 to 2, by row and column.
    static BY_OFFSET: [[u8; 5]; 5] = {
        let mut actions = [[0; 5]; 5];
        let mut action = 0;
        while action < PAWN_ACTIONS.len() {
            let (right, forward) = PAWN_ACTIONS[action];
            actions[(forward + 2) as usize][(right + 2) as usize] = action as u8;
            action += 1;
        }
        actions
    };
    BY_OFFSET[(forward + 2) as usize][(right + 2) as usize].into()
}
