//! Mirror images of moves and positions.

use std::cmp::Ordering;

use crate::{Move, Player, PlayerCount, Position, PositionBuilder, Size, Square, Wall, WallSet};

/// How a position relates to its [mirror image](Position::mirrored).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Image {
    /// It stands for both. So does a position of four, which has no mirror image.
    Original,
    /// Its mirror image stands for both.
    Reflection,
    /// It is its own mirror image.
    Symmetric,
}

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
        self.relocated(MIRROR).build().ok()
    }

    /// The position with top and bottom exchanged, and the two players with them. There is none
    /// with four players.
    ///
    /// ```
    /// # use quoridor_rules::Position;
    /// let position: Position = "a3 / / b2 e9 / 9 10 / 2".parse()?;
    /// assert_eq!(position.flipped().unwrap().to_string(), "a6 /  / e1 b8 / 10 9 / 1");
    /// # Ok::<(), quoridor_rules::PositionError>(())
    /// ```
    pub fn flipped(&self) -> Option<Self> {
        if self.player_count() != PlayerCount::Two {
            return None;
        }
        let mut builder = self.relocated(FLIP);
        builder.pawns.reverse();
        builder.walls_left.reverse();
        builder.turn = self.turn().next(PlayerCount::Two);
        builder.build().ok()
    }

    /// Which of two mirror images this is. Whoever turns every [`Image::Reflection`] into its
    /// [original](Self::original) gives both the same answer.
    ///
    /// ```
    /// # use quoridor_rules::{Image, Position};
    /// let start = Position::default();
    /// assert_eq!(start.image(), Image::Symmetric);
    /// assert_eq!(start.after("e3h".parse()?).image(), Image::Original);
    /// assert_eq!(start.after("d3h".parse()?).image(), Image::Reflection);
    /// # Ok::<(), quoridor_rules::ParseError>(())
    /// ```
    pub fn image(&self) -> Image {
        if self.player_count() != PlayerCount::Two {
            return Image::Original;
        }
        let (size, pawns) = (self.size(), Player::ALL[..2].iter().map(|&it| self.pawn(it)));
        let walls: WallSet =
            self.walls().iter().map(|wall| relocated_wall(wall, size, MIRROR)).collect();
        let by_pawns = pawns.clone().cmp(pawns.map(|pawn| relocated_square(pawn, size, MIRROR)));
        match self.walls().bits().cmp(&walls.bits()).then(by_pawns) {
            Ordering::Greater => Image::Original,
            Ordering::Equal => Image::Symmetric,
            Ordering::Less => Image::Reflection,
        }
    }

    /// The one of the two mirror images that stands for both.
    #[must_use]
    pub fn original(&self) -> Self {
        if self.image() == Image::Reflection { self.mirrored().unwrap_or(*self) } else { *self }
    }

    /// The other move that does the same on the other side, if the position is its own mirror image.
    pub fn twin(&self, mv: Move) -> Option<Move> {
        Some(mv.mirrored(self.size()))
            .filter(|&twin| twin != mv && self.image() == Image::Symmetric)
    }

    fn relocated(&self, relocation: Relocation) -> PositionBuilder {
        let mut builder = PositionBuilder::from(*self);
        for pawn in &mut builder.pawns {
            *pawn = relocated_square(*pawn, self.size(), relocation);
        }
        for wall in &mut builder.walls {
            *wall = relocated_wall(*wall, self.size(), relocation);
        }
        builder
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
