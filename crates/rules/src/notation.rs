//! Positions as text: `horizontal walls / vertical walls / pawns / walls left / turn [/ size]`.

use std::fmt;
use std::str::FromStr;

use crate::builder::check_pawns;
use crate::{
    IllegalMove, Orientation, ParseError, Player, PlayerCount, Position, PositionBuilder, Setup,
    Size, SizeError, Square, Wall,
};

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// There are not five or six fields.
    #[error(
        "a position is `horizontal walls / vertical walls / pawns / walls left / player to move`, \
         and then `/ size` on a smaller board"
    )]
    Fields,
    /// The sixth field is no size.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A list of walls is not a run of names.
    #[error("walls are listed by their squares, a1 to h8, with nothing in between, like d4f4e7")]
    WallList,
    /// A pawn's square cannot be read.
    #[error("a pawn's square cannot be read: {0}")]
    Pawn(ParseError),
    /// There are not two or four pawns.
    #[error("a position has 2 or 4 pawns, with spaces in between")]
    PawnCount,
    /// A pawn stands off the board.
    #[error("the pawn on {0} is off the board")]
    PawnOffBoard(Square),
    /// Two pawns stand on that square.
    #[error("two pawns stand on {0}")]
    SharedSquare(Square),
    /// Both of those players have won.
    #[error("the pawns of both {0} and {1} are home")]
    TwoWinners(Player, Player),
    /// The walls left are not a number in range for each pawn.
    #[error("walls left are one number from 0 to {} for each pawn", Setup::MAX_WALLS)]
    WallsLeft,
    /// The player to move has no seat.
    #[error("the player to move is a number from 1 to {0}")]
    Turn(PlayerCount),
    /// That wall cannot stand with the others.
    #[error("the wall {0} cannot stand: {1}")]
    Wall(Wall, IllegalMove),
}

impl Position {
    /// Reads a position that is of the given size unless it names its own. [`str::parse`] does the
    /// same with 9×9.
    ///
    /// ```
    /// # use quoridor_rules::{Position, Size};
    /// let position = Position::parse_with_size("b2//c1 c5/4 5/2", Size::new(5)?)?;
    /// assert_eq!(position.to_string(), "b2 /  / c1 c5 / 4 5 / 2 / 5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is malformed, or the position breaks a rule.
    pub fn parse_with_size(text: &str, size: Size) -> Result<Self, PositionError> {
        let fields: Vec<&str> = text.splitn(7, '/').map(str::trim).collect();
        let [horizontal, vertical, pawns, walls_left, turn, ref rest @ ..] = fields[..] else {
            return Err(PositionError::Fields);
        };
        let size = match rest {
            [] => size,
            [own] => own.parse()?,
            _ => return Err(PositionError::Fields),
        };
        let pawns = pawns.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>();
        let pawns = pawns.map_err(PositionError::Pawn)?;
        let players = check_pawns(&pawns, size)?;
        let walls_left = walls_left.split_whitespace().map(read_number).collect::<Option<_>>();
        let walls_left = walls_left.ok_or(PositionError::WallsLeft)?;
        let turn = read_number(turn).and_then(Player::from_number);
        let turn = turn.ok_or(PositionError::Turn(players))?;
        let mut walls = read_walls(horizontal, Orientation::Horizontal)?;
        walls.extend(read_walls(vertical, Orientation::Vertical)?);
        PositionBuilder { size, pawns, walls, walls_left, turn }.build()
    }
}

fn read_walls(list: &str, orientation: Orientation) -> Result<Vec<Wall>, PositionError> {
    let read = |name: &[u8]| {
        let square: Square = str::from_utf8(name).ok()?.parse().ok()?;
        Wall::new(square.file(), square.rank(), orientation)
    };
    list.as_bytes().chunks(2).map(|name| read(name).ok_or(PositionError::WallList)).collect()
}

/// Digits only: `str::parse` would also take a sign.
fn read_number(word: &str) -> Option<u8> {
    word.parse().ok().filter(|_| word == "0" || !word.starts_with(['+', '0']))
}

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::parse_with_size(text, Size::STANDARD)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for orientation in Orientation::ALL {
            for wall in self.walls().iter().filter(|wall| wall.orientation() == orientation) {
                write!(f, "{}", wall.square())?;
            }
            f.write_str(" / ")?;
        }
        self.players().try_for_each(|player| write!(f, "{} ", self.pawn(player)))?;
        f.write_str("/ ")?;
        self.players().try_for_each(|player| write!(f, "{} ", self.walls_left(player)))?;
        write!(f, "/ {}", self.turn.number())?;
        if self.size() != Size::STANDARD {
            write!(f, " / {}", self.size())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position(\"{self}\")")
    }
}
