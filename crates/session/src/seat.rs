use std::fmt;

use quoridor_rules::Player;
use serde::{Deserialize, Serialize};

/// Who plays one pawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Seat {
    /// A person, whose moves come through [`Session::play`](crate::Session::play).
    Human,
    /// The bot of that name in the session's registry, with any options.
    Bot(String),
}

impl Seat {
    /// The longest name of a bot, options included.
    pub const MAX_NAME_BYTES: usize = 200;

    /// The bot's name, or `None` for a person.
    pub fn bot(&self) -> Option<&str> {
        match self {
            Self::Human => None,
            Self::Bot(name) => Some(name),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.bot().unwrap_or("human"))
    }
}

/// The bot's seat and name, if the seats are one person and one bot.
pub(crate) fn lone_bot(seats: &[Seat]) -> Option<(Player, &str)> {
    match seats {
        [Seat::Bot(name), Seat::Human] => Some((Player::One, name)),
        [Seat::Human, Seat::Bot(name)] => Some((Player::Two, name)),
        _ => None,
    }
}

/// What a player is called and painted. It displays as `Blue`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Colour {
    /// The first player, and always the person who plays against one bot.
    Blue,
    /// Blue's opponent, or the second of four.
    Orange,
    /// The third of four.
    Green,
    /// The last of four.
    Purple,
}

impl Colour {
    /// A player's colour on a board without seats. In a game, ask
    /// [`Table::colour`](crate::Table::colour).
    pub const fn of(player: Player) -> Self {
        [Self::Blue, Self::Orange, Self::Green, Self::Purple][player.index()]
    }

    /// The name, with a capital. No two begin with the same letter.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Blue => "Blue",
            Self::Orange => "Orange",
            Self::Green => "Green",
            Self::Purple => "Purple",
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
