//! The options that every engine has for the game itself.

use std::fmt::Display;
use std::str::FromStr;

use quoridor_bot_api::OptionSpec;
use quoridor_rules::{PlayerCount, Setup, Size};

use crate::MAX_PLIES;

/// What `startpos` means, and when a game is called a draw.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub(super) setup: Setup,
    /// None for the usual number on the board.
    walls: Option<u8>,
    /// 0 for no limit.
    max_plies: usize,
}

impl Rules {
    pub(super) const DEFAULT: Self = Self { setup: Setup::STANDARD, walls: None, max_plies: 400 };

    pub(super) fn options() -> [OptionSpec; 4] {
        [
            OptionSpec::choice("Size", "9", ["3", "5", "7", "9"]),
            OptionSpec::choice("Players", "2", ["2", "4"]),
            OptionSpec::optional_integer("Walls", None, 0..=Setup::MAX_WALLS.into()),
            OptionSpec::integer("MaxPlies", Self::DEFAULT.max_plies as i64, 0..=MAX_PLIES as i64),
        ]
    }

    /// The rules after a change to one of their [options](Self::options).
    pub(super) fn with_option(mut self, option: &OptionSpec, value: &str) -> Result<Self, String> {
        let mut size = self.setup.size();
        let mut players = self.setup.player_count();
        match option.name() {
            "Size" => size = parse::<Size>(option, value)?,
            "Players" => players = parse::<PlayerCount>(option, value)?,
            "Walls" => self.walls = option.parse_optional(value).map_err(|why| why.to_string())?,
            _ => self.max_plies = option.parse(value).map_err(|why| why.to_string())?,
        }
        self.setup = Setup::new(size, players);
        if let Some(walls) = self.walls {
            self.setup = self.setup.with_walls(walls).map_err(|why| why.to_string())?;
        }
        Ok(self)
    }

    /// Whether a game of that many plies is called a draw.
    pub(super) const fn is_too_long(self, plies: usize) -> bool {
        self.max_plies > 0 && plies >= self.max_plies
    }
}

/// A value whose own type knows its spellings.
fn parse<T: FromStr<Err: Display>>(option: &OptionSpec, value: &str) -> Result<T, String> {
    value.to_ascii_lowercase().parse().map_err(|why| option.invalid(why).to_string())
}
