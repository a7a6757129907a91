use std::iter::FusedIterator;

use quoridor_pathfinding::{SquareIter, WallIter};

use crate::{Move, SquareSet, WallSet};

/// The legal moves of a position. Counting them and asking for one take no loop.
///
/// ```
/// # use quoridor_rules::Position;
/// let moves = Position::default().legal_moves();
/// assert_eq!((moves.pawn_moves().len(), moves.walls().len()), (3, 128));
/// assert!(moves.contains("e2".parse()?));
/// # Ok::<(), quoridor_rules::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveSet {
    pub(crate) squares: SquareSet,
    pub(crate) walls: WallSet,
    pub(crate) pass: bool,
}

impl MoveSet {
    /// The squares that the pawn can move to.
    #[inline]
    pub const fn pawn_moves(&self) -> SquareSet {
        self.squares
    }

    /// The walls that can be placed.
    #[inline]
    pub const fn walls(&self) -> WallSet {
        self.walls
    }

    /// The number of moves.
    #[inline]
    pub const fn len(&self) -> usize {
        self.squares.len() + self.walls.len() + self.pass as usize
    }

    /// Whether there is no move, which means that the game is over.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.squares.is_empty() && self.walls.is_empty() && !self.pass
    }

    /// Whether that is one of the moves.
    #[inline]
    pub const fn contains(&self, mv: Move) -> bool {
        match mv {
            Move::Pawn(square) => self.squares.contains(square),
            Move::Wall(wall) => self.walls.contains(wall),
            Move::Pass => self.pass,
        }
    }

    /// The moves.
    #[inline]
    pub const fn iter(&self) -> MoveIter {
        MoveIter { squares: self.squares.iter(), walls: self.walls.iter(), pass: self.pass }
    }
}

impl IntoIterator for MoveSet {
    type Item = Move;
    type IntoIter = MoveIter;

    #[inline]
    fn into_iter(self) -> MoveIter {
        self.iter()
    }
}

impl IntoIterator for &MoveSet {
    type Item = Move;
    type IntoIter = MoveIter;

    #[inline]
    fn into_iter(self) -> MoveIter {
        self.iter()
    }
}

/// The moves of a [`MoveSet`].
#[derive(Clone, Debug)]
pub struct MoveIter {
    squares: SquareIter,
    walls: WallIter,
    pass: bool,
}

impl Iterator for MoveIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if let Some(square) = self.squares.next() {
            return Some(Move::Pawn(square));
        }
        if let Some(wall) = self.walls.next() {
            return Some(Move::Wall(wall));
        }
        std::mem::take(&mut self.pass).then_some(Move::Pass)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Move> {
        let squares = self.squares.len();
        // A pass is never one of several moves.
        (self.squares.nth(n).map(Move::Pawn))
            .or_else(|| self.walls.nth(n - squares).map(Move::Wall))
            .or_else(|| (std::mem::take(&mut self.pass) && n == 0).then_some(Move::Pass))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.squares.len() + self.walls.len() + usize::from(self.pass);
        (len, Some(len))
    }
}

impl ExactSizeIterator for MoveIter {}
impl FusedIterator for MoveIter {}
