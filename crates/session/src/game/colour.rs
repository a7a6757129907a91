use std::fmt;

use quoridor_rules::Player;
use serde::{Deserialize, Serialize};

/// What a player is called and painted. It displays as `Blue`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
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
    /// A player's colour on a board that is not turned. On a screen, ask
    /// [`Viewpoint::colour`](crate::Viewpoint::colour).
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
