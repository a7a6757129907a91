//! Past games by their numbers.

use std::fmt::Display;

use quoridor_controls::game_result;
use quoridor_session::{PastGame, Session};

use crate::failure::{Failure, Result};
use crate::home;
use crate::output::{self, count};

/// The games, the oldest first. A game's number is its place among them, from 1.
pub(crate) struct PastGames {
    pub(crate) games: Vec<PastGame>,
    problems: Vec<String>,
}

impl PastGames {
    pub(crate) fn read(session: &mut Session) -> Self {
        let past = session.past_games();
        Self { games: past.items, problems: past.problems }
    }

    /// Reports the games that could not be read, and fails if there are any.
    pub(crate) fn check_complete(&self) -> Result<()> {
        home::check_readable(&self.problems)
    }

    pub(crate) fn get(&self, number: usize) -> Result<&PastGame> {
        if let Some(game) = number.checked_sub(1).and_then(|index| self.games.get(index)) {
            return Ok(game);
        }
        self.check_complete()?;
        let all = count(self.games.len(), "finished game");
        Err(Failure::data(format_args!("there is no game {number}; you have {all}")))
    }

    /// With games missing from the list, a number may mean another game than the person has seen, so
    /// then none is deleted.
    pub(crate) fn delete(&self, number: usize, session: &mut Session) -> Result<()> {
        self.check_complete()?;
        let game = self.get(number)?;
        session.delete_past_game(game).map_err(cannot_delete)?;
        output::line(format_args!("Deleted game {number}: {}.", game_result(game)))
    }

    pub(crate) fn delete_all(&self, session: &mut Session) -> Result<()> {
        self.problems.iter().for_each(output::error);
        session.delete_past_games().map_err(cannot_delete)?;
        output::line(format_args!("Deleted {}.", count(self.games.len(), "game")))?;
        if self.problems.is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Prints a line for each game.
    pub(crate) fn print(&self) -> Result<()> {
        if self.games.is_empty() {
            return output::line("No game has been finished yet.");
        }
        let width = self.games.len().to_string().len();
        for (index, game) in self.games.iter().enumerate() {
            let number = index + 1;
            let date = home::date(game.end_time());
            let result = game_result(game);
            let moves = count(game.table().game().moves().len(), "move");
            output::line(format_args!("{number:width$}  {date:>11}  {result}, {moves}"))?;
        }
        Ok(())
    }
}

fn cannot_delete(why: impl Display) -> Failure {
    Failure::data(format_args!("cannot delete: {why}"))
}
