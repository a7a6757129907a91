//! Positions as text: `horizontal walls / vertical walls / pawns / walls left / turn [/ size]`.

use std::fmt;
use std::str::FromStr;

use quoridor_pathfinding::Maze;

use crate::{
    Grid, IllegalMove, Orientation, ParseError, Player, PlayerCount, Position, Setup, Size,
    SizeError, Square, Wall,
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
        let pawns = read_pawns(pawns, size)?;
        let players = PlayerCount::new(pawns.len()).map_err(|_| PositionError::PawnCount)?;
        let runners: Vec<_> = pawns.into_iter().zip(players.goals().iter().copied()).collect();
        let mut position = Self {
            maze: Maze::new(size, &runners),
            walls_left: read_walls_left(walls_left, players).ok_or(PositionError::WallsLeft)?,
            players,
            turn: (players.players().find(|player| read_number(turn) == Some(player.number())))
                .ok_or(PositionError::Turn(players))?,
            winner: None,
        };
        position.winner = position.find_winner()?;
        position.read_walls(horizontal, Orientation::Horizontal)?;
        position.read_walls(vertical, Orientation::Vertical)?;
        Ok(position)
    }

    fn find_winner(&self) -> Result<Option<Player>, PositionError> {
        let mut home = self.players().filter(|&p| self.goal(p).contains(self.pawn(p)));
        match (home.next(), home.next()) {
            (Some(first), Some(second)) => Err(PositionError::TwoWinners(first, second)),
            (winner, _) => Ok(winner),
        }
    }

    fn read_walls(&mut self, list: &str, orientation: Orientation) -> Result<(), PositionError> {
        for name in list.as_bytes().chunks(2) {
            let wall = (str::from_utf8(name).ok())
                .and_then(|name| name.parse::<Square>().ok())
                .and_then(|square| Wall::new(square.file(), square.rank(), orientation))
                .ok_or(PositionError::WallList)?;
            if !self.maze.open_slots().contains(wall) {
                return Err(PositionError::Wall(wall, self.wall_refusal(wall)));
            }
            self.maze.add_wall(wall);
        }
        Ok(())
    }
}

fn read_pawns(field: &str, size: Size) -> Result<Vec<Square>, PositionError> {
    let mut pawns = Vec::new();
    for name in field.split_whitespace() {
        let square = name.parse().map_err(PositionError::Pawn)?;
        if !Grid::new(size).squares().contains(square) {
            return Err(PositionError::PawnOffBoard(square));
        }
        if pawns.contains(&square) {
            return Err(PositionError::SharedSquare(square));
        }
        pawns.push(square);
    }
    Ok(pawns)
}

fn read_walls_left(field: &str, players: PlayerCount) -> Option<[u8; 4]> {
    let (mut words, mut walls_left) = (field.split_whitespace(), [0; 4]);
    for walls in &mut walls_left[..players.get()] {
        *walls = read_number(words.next()?).filter(|&walls| walls <= Setup::MAX_WALLS)?;
    }
    words.next().is_none().then_some(walls_left)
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
