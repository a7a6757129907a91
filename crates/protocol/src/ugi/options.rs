//! The engine's options.

use std::fmt::Display;
use std::str::FromStr;

use quoridor_rules::{Game, PlayerCount, Setup, Size};

use crate::MAX_PLIES;

/// What `setoption` asks for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Seed(u64),
    Rules(Rules),
}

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

    /// The `option` lines.
    pub(super) fn declare(seed: u64) -> String {
        let (most_walls, plies) = (Setup::MAX_WALLS, Self::DEFAULT.max_plies);
        format!(
            "option name Seed type string default {seed}\n\
             option name Size type combo default 9 var 3 var 5 var 7 var 9\n\
             option name Players type combo default 2 var 2 var 4\n\
             option name Walls type spin default -1 min -1 max {most_walls}\n\
             option name MaxPlies type spin default {plies} min 0 max {MAX_PLIES}"
        )
    }

    /// Reads the words after `setoption`.
    pub(super) fn read(mut self, words: &[&str]) -> Result<Change, String> {
        let line = words.join(" ").to_ascii_lowercase();
        let (name, value) = (line.strip_prefix("name "))
            .and_then(|rest| rest.split_once(" value "))
            .ok_or("setoption takes name NAME value VALUE")?;
        let (mut size, mut players) = (self.setup.size(), self.setup.player_count());
        match name {
            "seed" => return parse(name, value).map(Change::Seed),
            "size" => size = parse::<Size>(name, value)?,
            "players" => players = parse::<PlayerCount>(name, value)?,
            "walls" if value == "-1" => self.walls = None,
            "walls" => self.walls = Some(parse(name, value)?),
            "maxplies" => match parse(name, value)? {
                plies @ ..=MAX_PLIES => self.max_plies = plies,
                _ => return Err(format!("{name} cannot be {value}: the most is {MAX_PLIES}")),
            },
            _ => return Err(format!("there is no option {name}")),
        }
        let usual = Setup::new(size, players);
        let setup = self.walls.map_or(Ok(usual), |walls| usual.with_walls(walls));
        Ok(Change::Rules(Self { setup: setup.map_err(|why| why.to_string())?, ..self }))
    }

    /// The answer to `query result`, once the game is over.
    pub(super) fn result(self, game: &Game) -> Option<String> {
        let is_endless = (1..=game.moves().len()).contains(&self.max_plies);
        let win = game.position().winner().map(|winner| format!("p{}win", winner.number()));
        win.or_else(|| is_endless.then(|| "draw".to_owned()))
    }
}

fn parse<T: FromStr<Err: Display>>(name: &str, value: &str) -> Result<T, String> {
    value.parse().map_err(|why| format!("{name} cannot be {value}: {why}"))
}
