//! Narrowing the past games by opponent and result.

use quoridor_session::PastGame;
use serde::{Deserialize, Serialize};

use crate::cycle::cycled;
use crate::words;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Filter {
    opponent: Option<String>,
    is_won: Option<bool>,
}

impl Filter {
    pub(super) fn admits(&self, game: &PastGame) -> bool {
        let result = || Some(game.person()? == game.table().outcome()?.winner);
        self.opponent.as_ref().is_none_or(|wanted| *wanted == opponent(game))
            && (self.is_won.is_none() || self.is_won == result())
    }

    /// Goes round the opponents that those games had.
    pub(super) fn step_opponent<'a>(&mut self, games: impl Iterator<Item = &'a PastGame>) {
        let mut all: Vec<_> = games.map(|game| Some(opponent(game))).chain([None]).collect();
        all.sort_unstable();
        all.dedup();
        self.opponent = cycled(&all, &self.opponent, true);
    }

    pub(super) fn step_result(&mut self) {
        self.is_won = cycled(&[None, Some(true), Some(false)], &self.is_won, true);
    }

    /// What stands on its two buttons, and whether each narrows the list.
    pub(super) fn labels(&self) -> [(&str, bool); 2] {
        let result = self.is_won.map(|is_won| if is_won { "Won" } else { "Lost" });
        [(self.opponent.as_deref(), "Any opponent"), (result, "Any result")]
            .map(|(chosen, any)| (chosen.unwrap_or(any), chosen.is_some()))
    }
}

/// A bot without its options, so that the rival is one opponent at any strength.
fn opponent(game: &PastGame) -> String {
    match game.table().seats().iter().find_map(|seat| seat.bot()?.split(':').next()) {
        Some(bot) => words::capitalised(&words::short_name(bot)),
        None => "People".to_owned(),
    }
}
