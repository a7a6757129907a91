use crate::{Player, PlayerCount, Size};

/// What is agreed before a game: the board, the players, their walls and who opens.
///
/// ```
/// # use quoridor_rules::{Player, PlayerCount, Position, Setup, Size};
/// let setup = Setup::new(Size::new(5)?, PlayerCount::Two).with_walls(3)?.with_first(Player::Two)?;
/// assert_eq!(Position::start(setup).to_string(), " /  / c1 c5 / 3 3 / 2 / 5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    size: Size,
    players: PlayerCount,
    walls: u8,
    first: Player,
}

/// Why a game cannot be set up that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Neither two players nor four.
    #[error("a game has 2 or 4 players")]
    PlayerCount,
    /// More walls than [`Setup::MAX_WALLS`].
    #[error("a player holds 0 to {} walls", Setup::MAX_WALLS)]
    TooManyWalls,
    /// The player has no seat in this game.
    #[error("there is no {0} in a game of two")]
    NoSuchPlayer(Player),
    /// No board has that size.
    #[error("a board has 3, 5, 7 or 9 squares a side")]
    Size,
    /// No game has a player with that number.
    #[error("players are numbered from 1 to 4")]
    PlayerNumber,
}

impl Setup {
    /// Two players on 9×9 with ten walls each; player 1 opens.
    pub const STANDARD: Self = Self::new(Size::STANDARD, PlayerCount::Two);

    /// The most walls that one player may hold.
    pub const MAX_WALLS: u8 = 20;

    /// A game with the usual number of walls for that board, which player 1 opens.
    pub const fn new(size: Size, players: PlayerCount) -> Self {
        let each_of_two = match size.get() {
            3 => 2,
            5 => 5,
            7 => 8,
            _ => 10,
        };
        Self { size, players, walls: each_of_two * 2 / players as u8, first: Player::One }
    }

    /// A setup from numbers that someone has typed: the squares along a side, the players, their
    /// walls if not the usual number, and who opens.
    ///
    /// # Errors
    /// If one of them is out of range.
    pub fn from_numbers(
        size: i64,
        players: i64,
        walls: Option<i64>,
        first: i64,
    ) -> Result<Self, SetupError> {
        // What does not fit a byte is as wrong as the largest one.
        let byte = |number: i64| u8::try_from(number).unwrap_or(u8::MAX);
        let size = Size::new(byte(size)).map_err(|_| SetupError::Size)?;
        let usual = Self::new(size, PlayerCount::new(byte(players).into())?);
        let first = Player::from_number(byte(first)).ok_or(SetupError::PlayerNumber)?;
        usual.with_walls(walls.map_or(usual.walls, byte))?.with_first(first)
    }

    /// Gives each player that many walls.
    ///
    /// # Errors
    /// Above [`Setup::MAX_WALLS`].
    pub const fn with_walls(self, walls: u8) -> Result<Self, SetupError> {
        if walls > Self::MAX_WALLS {
            return Err(SetupError::TooManyWalls);
        }
        Ok(Self { walls, ..self })
    }

    /// Lets that player open.
    ///
    /// # Errors
    /// If the player has no seat.
    pub const fn with_first(self, first: Player) -> Result<Self, SetupError> {
        if first.index() >= self.players.get() {
            return Err(SetupError::NoSuchPlayer(first));
        }
        Ok(Self { first, ..self })
    }

    /// The size of the board.
    pub const fn size(self) -> Size {
        self.size
    }

    /// How many play.
    pub const fn player_count(self) -> PlayerCount {
        self.players
    }

    /// The walls that each player starts with.
    pub const fn walls(self) -> u8 {
        self.walls
    }

    /// Who opens.
    pub const fn first(self) -> Player {
        self.first
    }

    /// Whether this is the standard game, whoever opens.
    pub fn is_standard(self) -> bool {
        Self { first: Player::One, ..self } == Self::STANDARD
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::STANDARD
    }
}
