use std::fmt;

use quoridor_rules::Player;
use serde::{Deserialize, Serialize};

/// Who plays one pawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Seat {
    /// A person, here or elsewhere. A [`Viewpoint`](crate::Viewpoint) says who is at this device.
    Human,
    /// The bot of that name in the session's registry, with any options.
    Bot(String),
}

impl Seat {
    /// The longest name of a player, or of a bot with its options.
    pub const MAX_NAME_BYTES: usize = crate::limits::MAX_NAME_BYTES;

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
pub(crate) fn bot_against_person(seats: &[Seat]) -> Option<(Player, &str)> {
    match seats {
        [Seat::Bot(name), Seat::Human] => Some((Player::One, name)),
        [Seat::Human, Seat::Bot(name)] => Some((Player::Two, name)),
        _ => None,
    }
}
