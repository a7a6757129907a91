//! Some of the games in the folder of a run or a tournament.

use std::ops::ControlFlow;
use std::path::Path;

use quoridor_records::Record;
use quoridor_text::excerpt;

use crate::folder::{Journal, Manifest};
use crate::json_lines::BUFFER_BYTES;
use crate::named_game::NamedGame;
use crate::{Error, tournament};

/// An error lists this many of the bots.
const LISTED_NAMES: usize = 20;

/// Which games of a folder are wanted. A game must fit all that is set.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The game with that number.
    pub game: Option<u64>,
    /// The games that the bot of that name has lost.
    pub lost_by: Option<String>,
    /// The games that ended in a forfeit.
    pub forfeits: bool,
}

impl Selection {
    /// Hands `take` each wanted game of the folder, until it breaks. The run need not be finished.
    ///
    /// # Errors
    /// If the folder holds no run and no tournament, is damaged, or has no such game or bot.
    pub fn read(
        &self,
        folder: &Path,
        take: &mut dyn FnMut(Record) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut has_game = false;
        let mut offer = |game: NamedGame| {
            has_game |= self.game == Some(game.number);
            if self.admits(&game) { take(game.to_record()) } else { ControlFlow::Continue(()) }
        };
        if let Some((names, games)) = tournament::read_games(folder)? {
            self.check_name(&names, folder)?;
            let _ = games.into_iter().try_for_each(offer);
        } else {
            if !Manifest::is_in(folder) {
                return Err(Error::data(folder, "it is not the folder of a run or a tournament"));
            }
            let (run, schedule) = Manifest::read(folder)?;
            let names = run.settings.names();
            self.check_name(&names, folder)?;
            for round in Journal::new(folder, &schedule, BUFFER_BYTES) {
                let round = round?;
                let flow = round.iter().try_for_each(|game| offer(NamedGame::of(game, &names)));
                if flow.is_break() || round.iter().any(|game| self.game == Some(game.number())) {
                    break;
                }
            }
        }
        match self.game {
            Some(number) if !has_game => {
                Err(Error::data(folder, format!("it has no game {number}")))
            }
            _ => Ok(()),
        }
    }

    fn admits(&self, game: &NamedGame) -> bool {
        self.game.is_none_or(|number| number == game.number)
            && self.lost_by.as_ref().is_none_or(|name| game.is_lost_by(name))
            && !(self.forfeits && game.forfeits.is_empty())
    }

    fn check_name(&self, names: &[String], folder: &Path) -> Result<(), Error> {
        let Some(name) = self.lost_by.as_ref().filter(|name| !names.contains(name)) else {
            return Ok(());
        };
        let more = if names.len() > LISTED_NAMES { " and more" } else { "" };
        let known = names[..names.len().min(LISTED_NAMES)].join(", ");
        let name = excerpt(name, 100);
        Err(Error::data(folder, format!("it has no bot \"{name}\"; it has {known}{more}")))
    }
}
