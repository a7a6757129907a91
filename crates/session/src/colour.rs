use std::fmt;

use quoridor_rules::{IllegalMove, Player};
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
    /// A player's colour on a board without seats. In a game, ask
    /// [`Table::colour`](crate::Table::colour).
    pub const fn of(player: Player) -> Self {
        [Self::Blue, Self::Orange, Self::Green, Self::Purple][player.index()]
    }

    /// Why a move is illegal, with each player called by the colour that `colour_of` gives.
    #[doc(hidden)]
    pub fn explain(why: IllegalMove, colour_of: impl Fn(Player) -> Self) -> String {
        match why {
            IllegalMove::Occupied(player) => format!("{} stands there", colour_of(player)),
            IllegalMove::ShutsIn(player) => {
                format!("it would leave {} without a route", colour_of(player))
            }
            _ => why.to_string(),
        }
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
