use std::fmt;
use std::str::FromStr;

use crate::{Direction, SetupError};

/// A seat at the board, in the order of play. It displays as `player 1`.
///
/// ```
/// # use quoridor_rules::{Player, PlayerCount};
/// assert_eq!(Player::from_number(2), Some(Player::Two));
/// assert_eq!(Player::Two.next(PlayerCount::Two), Player::One);
/// assert_eq!(Player::Two.next(PlayerCount::Four), Player::Three);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Starts at the bottom.
    One,
    /// Starts at the top, or on the left with four players.
    Two,
    /// Starts at the top.
    Three,
    /// Starts on the right.
    Four,
}

impl Player {
    /// Every seat, in the order of play.
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::Three, Self::Four];

    /// The player with that number, counted from 1.
    pub const fn from_number(number: u8) -> Option<Self> {
        match number {
            1..=4 => Some(Self::ALL[number as usize - 1]),
            _ => None,
        }
    }

    /// The player's number, counted from 1 as in the notation.
    #[inline]
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The player's place in a list, counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Who moves after this player.
    #[inline]
    #[must_use]
    pub const fn next(self, players: PlayerCount) -> Self {
        Self::ALL[(self.index() + 1) & (players.get() - 1) & 3]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "player {}", self.number())
    }
}

/// How many play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlayerCount {
    /// Bottom and top.
    #[default]
    Two = 2,
    /// Bottom, left, top and right.
    Four = 4,
}

impl PlayerCount {
    /// The count for that number of players.
    ///
    /// # Errors
    /// Unless it is 2 or 4.
    pub const fn new(players: usize) -> Result<Self, SetupError> {
        match players {
            2 => Ok(Self::Two),
            4 => Ok(Self::Four),
            _ => Err(SetupError::PlayerCount),
        }
    }

    /// 2 or 4.
    #[inline]
    pub const fn get(self) -> usize {
        self as usize
    }

    /// The players, in the order of play.
    #[inline]
    pub fn players(self) -> impl ExactSizeIterator<Item = Player> + Clone {
        Player::ALL.into_iter().take(self.get())
    }

    /// The side that each player runs to.
    pub(crate) const fn goals(self) -> &'static [Direction] {
        match self {
            Self::Two => &[Direction::North, Direction::South],
            Self::Four => &Direction::ALL,
        }
    }
}

impl fmt::Display for PlayerCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl FromStr for PlayerCount {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        match text {
            "2" => Ok(Self::Two),
            "4" => Ok(Self::Four),
            _ => Err(SetupError::PlayerCount),
        }
    }
}
