//! Past games by their numbers, for the commands and for plain mode.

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
    pub(crate) fn completeness(&self) -> Result<()> {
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
        session
            .delete_past_game(game)
            .map_err(|why| Failure::data(format_args!("cannot delete: {why}")))?;
        output::line(format_args!("Deleted game {number}: {}.", wording::result(game)))
    }

    /// Prints a line for each of the last so many games.
    pub(crate) fn print_last(&self, most: usize) -> Result<()> {
        if self.games.is_empty() {
            return output::line("No game has been finished yet.");
        }
        let (utc_offset, width) = (home::utc_offset(), self.games.len().to_string().len());
        let mut numbered = (1..).zip(&self.games).skip(self.games.len().saturating_sub(most));
        numbered.try_for_each(|(number, game): (usize, _)| {
            let date =
                game.end_time().map(|time| wording::date(time, utc_offset)).unwrap_or_default();
            let moves = count(game.table().game().moves().len(), "move");
            output::line(format_args!(
                "{number:width$}  {date:>11}  {}, {moves}",
                wording::result(game)
            ))
        })
    }
}
