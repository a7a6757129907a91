//! Mirror images of moves and positions.

use crate::{Move, PlayerCount, Position, PositionBuilder, Size, Square, Wall};

impl Move {
    /// The move with left and right exchanged, on a board of that size. A move that is off that
    /// board stays as it is.
    ///
    /// ```
    /// # use quoridor_rules::{Move, Size};
    /// let wall: Move = "a3h".parse()?;
    /// assert_eq!(wall.mirrored(Size::STANDARD).to_string(), "h3h");
    /// assert_eq!(wall.flipped(Size::STANDARD).to_string(), "a6h");
    /// # Ok::<(), quoridor_rules::ParseError>(())
    /// ```
    #[must_use]
    pub fn mirrored(self, size: Size) -> Self {
        self.relocated(size, MIRROR)
    }

    /// The move with top and bottom exchanged, on a board of that size. A move that is off that
    /// board stays as it is.
    #[must_use]
    pub fn flipped(self, size: Size) -> Self {
        self.relocated(size, FLIP)
    }

    fn relocated(self, size: Size, relocation: Relocation) -> Self {
        match self {
            Self::Pawn(square) => relocated_square(square, size, relocation).into(),
            Self::Wall(wall) => relocated_wall(wall, size, relocation).into(),
            Self::Pass => self,
        }
    }
}

impl Position {
    /// The position with left and right exchanged, which is just as good for each player. There is
    /// none with four players, since the mirror would reverse their order of play.
    ///
    /// ```
    /// # use quoridor_rules::Position;
    /// let position: Position = "a3 / c5 / b2 e9 / 9 9 / 1".parse()?;
    /// assert_eq!(position.mirrored().unwrap().to_string(), "h3 / f5 / h2 e9 / 9 9 / 1");
    /// # Ok::<(), quoridor_rules::PositionError>(())
    /// ```
    pub fn mirrored(&self) -> Option<Self> {
        if self.player_count() != PlayerCount::Two {
            return None;
        }
        let mut builder = PositionBuilder::from(*self);
        for pawn in &mut builder.pawns {
            *pawn = relocated_square(*pawn, self.size(), MIRROR);
        }
        for wall in &mut builder.walls {
            *wall = relocated_wall(*wall, self.size(), MIRROR);
        }
        builder.build().ok()
    }
}

/// Gives a new file and rank for a file and a rank, neither of which is above the third number.
type Relocation = fn(u8, u8, u8) -> (u8, u8);

const MIRROR: Relocation = |file, rank, last| (last - file, rank);
const FLIP: Relocation = |file, rank, last| (file, last - rank);

fn relocated_square(square: Square, size: Size, relocation: Relocation) -> Square {
    let last = size.get() - 1;
    if square.file().max(square.rank()) > last {
        return square;
    }
    let (file, rank) = relocation(square.file(), square.rank(), last);
    Square::new(file, rank).unwrap_or(square)
}

fn relocated_wall(wall: Wall, size: Size, relocation: Relocation) -> Wall {
    let last = size.get() - 2;
    if wall.file().max(wall.rank()) > last {
        return wall;
    }
    let (file, rank) = relocation(wall.file(), wall.rank(), last);
    Wall::new(file, rank, wall.orientation()).unwrap_or(wall)
}
