//! Past games by their numbers, for the commands and for plain mode.

use std::fmt::Display;

use quoridor_controls::wording;
use quoridor_session::{PastGame, Session};

use crate::failure::{Failure, Result};
use crate::home;
use crate::output::{self, count};

/// The games, the oldest first. A game's number is its place among them, from 1.
pub(crate) struct PastGames {
    pub(crate) games: Vec<PastGame>,
    is_complete: bool,
}

impl PastGames {
    /// Reads the games, and reports any file of them that cannot be read.
    pub(crate) fn read(session: &mut Session) -> Self {
        let past = session.past_games();
        past.problems.iter().for_each(output::error);
        Self { games: past.games, is_complete: past.problems.is_empty() }
    }

    /// Fails if some games could not be read.
    pub(crate) fn check_complete(&self) -> Result<()> {
        if self.is_complete { Ok(()) } else { Err(Failure::Reported) }
    }

    pub(crate) fn get(&self, number: usize) -> Result<&PastGame> {
        number.checked_sub(1).and_then(|index| self.games.get(index)).ok_or_else(|| {
            let all = count(self.games.len(), "finished game");
            Failure::data(format_args!("there is no game {number}; you have {all}"))
        })
    }

    pub(crate) fn delete(&self, number: usize, session: &mut Session) -> Result<()> {
        let game = self.get(number)?;
        session.delete_past_game(game).map_err(cannot_delete)?;
        output::line(format_args!("Deleted game {number}: {}.", wording::result(game)))
    }

    pub(crate) fn delete_all(&self, session: &mut Session) -> Result<()> {
        session.delete_past_games().map_err(cannot_delete)?;
        output::line(format_args!("Deleted {}.", count(self.games.len(), "game")))
    }

    /// Prints a line for each of the last `most` games.
    pub(crate) fn print_last(&self, most: usize) -> Result<()> {
        if self.games.is_empty() {
            return output::line("No game has been finished yet.");
        }
        let utc_offset = home::utc_offset();
        let width = self.games.len().to_string().len();
        let skipped = self.games.len().saturating_sub(most);
        for (index, game) in self.games.iter().enumerate().skip(skipped) {
            let number = index + 1;
            let date =
                game.end_time().map(|time| wording::date(time, utc_offset)).unwrap_or_default();
            let result = wording::result(game);
            let moves = count(game.table().game().moves().len(), "move");
            output::line(format_args!("{number:width$}  {date:>11}  {result}, {moves}"))?;
        }
        Ok(())
    }
}

fn cannot_delete(why: impl Display) -> Failure {
    Failure::data(format_args!("cannot delete: {why}"))
}
