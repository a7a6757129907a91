//! Results as text: a score for each player, from the one who opened.

use quoridor_rules::{Game, Player};

use crate::spelling::simplify;

/// What a record says about how its game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// `*`, or a game that a match runner called a draw.
    Open,
    /// `1-0`, `0-0-1-0` and the like; `place` counts in the order of play, from 0.
    Score { place: usize, players: usize },
    /// `X`: the player to move gave up.
    Resigned,
}

impl Outcome {
    /// The result in a tag or a field, which may have spaces: `1 - 0`.
    pub(crate) fn of_value(text: &str) -> Option<Self> {
        Self::parse(&simplify(text).replace(' ', ""))
    }

    pub(crate) fn parse(word: &str) -> Option<Self> {
        let is = |name: &str| word.eq_ignore_ascii_case(name);
        let (place, players) = match word {
            "*" | "1/2-1/2" | "½-½" => return Some(Self::Open),
            "1-0" | "1:0" => (0, 2),
            "0-1" | "0:1" => (1, 2),
            "1-0-0-0" => (0, 4),
            "0-1-0-0" => (1, 4),
            "0-0-1-0" => (2, 4),
            "0-0-0-1" => (3, 4),
            _ if is("x") || is("resign") || is("resigns") => return Some(Self::Resigned),
            _ => return None,
        };
        Some(Self::Score { place, players })
    }
}

/// The result of a game with that winner.
pub(crate) fn score(game: &Game, winner: Option<Player>) -> String {
    let Some(winner) = winner else { return "*".to_owned() };
    let places = 0..game.start().player_count().get();
    let points = places.map(|place| if game.mover(place) == winner { "1" } else { "0" });
    points.collect::<Vec<_>>().join("-")
}
