//! Listing, filing, importing and deleting past games.

use std::collections::HashMap;

use quoridor_persistence::SaveError;

use super::Session;
use crate::PastGame;
use crate::limits::MAX_UNFILED;
use crate::volumes::Volumes;

/// Every finished game that a [`Session`] keeps.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PastGames {
    /// The games, the oldest first. Those without a date come before the others.
    pub games: Vec<PastGame>,
    /// Why some games are missing from the list. Tell the person.
    pub problems: Vec<String>,
}

/// The result of [`Session::import`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// How many games were added.
    pub added: usize,
    /// How many were there already.
    pub known: usize,
    /// Why the others could not be added, if there are others.
    pub error: Option<SaveError>,
}

/// Past games. They lie beside the save, and these methods read and write the store at once.
impl Session {
    /// Reads every finished game from the store.
    ///
    /// ```
    /// # use quoridor_rules::Player;
    /// # use quoridor_session::{NewGame, Session};
    /// # let mut session = Session::in_memory(quoridor_bots::registry(), &["easy"]);
    /// session.start(&NewGame::against("easy"), 7)?;
    /// session.resign(Player::One)?;
    /// assert_eq!(session.past_games().games[0].table().is_won_by_person(), Some(false));
    /// # Ok::<(), quoridor_session::SessionError>(())
    /// ```
    pub fn past_games(&mut self) -> PastGames {
        let (mut games, problems) = self.volumes().read_from(1);
        let unfiled = self.state.unfiled.iter().filter(|game| !games.contains(game));
        games.extend(unfiled.cloned().collect::<Vec<_>>());
        games.sort_by_key(|game| game.ended);
        PastGames { games, problems }
    }

    /// Why finished games could not be written to the files of past games, as when storage runs out.
    /// The first 20 of them are kept in the save meanwhile, and each later save tries again.
    pub fn past_games_error(&self) -> Option<&SaveError> {
        self.filing_error.as_ref().filter(|_| !self.state.unfiled.is_empty())
    }

    /// How many finished games are only in memory, and would be lost on leaving. This is 0 unless a
    /// [`past_games_error`](Self::past_games_error) has lasted for more than 20 games.
    pub fn past_games_at_risk(&self) -> usize {
        self.state.unfiled.len().saturating_sub(MAX_UNFILED)
    }

    /// Adds games from another device, but none that is here already.
    ///
    /// They do not count in the statistics. A rated game changes the rating if it ended after the
    /// last rated game here.
    pub fn import(&mut self, mut games: Vec<PastGame>) -> Import {
        games.sort_by_key(|game| game.ended);
        let mut new = without_known(&games, &self.past_games().games);
        let wanted = new.len();
        let error = self.volumes().append(&mut new).err();

        let last_rated = self.state.last_rated;
        for game in games.iter().filter(|game| game.ended > last_rated) {
            self.state.rate(game);
        }
        if self.state != self.stored {
            self.mark_changed();
        }
        Import { added: wanted - new.len(), known: games.len() - wanted, error }
    }

    /// Deletes one of the [past games](Self::past_games). Statistics and ratings stay.
    ///
    /// # Errors
    /// If the store refuses. The game may then be there still.
    pub fn delete_past_game(&mut self, game: &PastGame) -> Result<(), SaveError> {
        self.volumes().remove(game)?;
        self.state.unfiled.retain(|unfiled| unfiled != game);
        self.state.finished.take_if(|last| *last == game.table);
        self.save()
    }

    /// Deletes all past games. Statistics and ratings stay.
    ///
    /// # Errors
    /// If the store refuses. Some games may then be there still.
    pub fn delete_past_games(&mut self) -> Result<(), SaveError> {
        self.volumes().clear()?;
        self.state.unfiled.clear();
        self.state.finished = None;
        self.save()
    }

    /// Moves finished games from the state to the volumes, and says whether any has moved.
    pub(super) fn file_finished_games(&mut self) -> bool {
        let waiting = self.state.unfiled.len();
        if waiting == 0 {
            return false;
        }
        let mut volumes = Volumes::new(self.vault.store(), self.state.volumes);
        // A crash may have come after a game was filed, and before it left the save.
        let (filed, _) = volumes.read_from(self.state.volumes);
        self.state.unfiled.retain(|game| !filed.contains(game));
        self.filing_error = volumes.append(&mut self.state.unfiled).err();
        self.state.volumes = volumes.count();
        self.state.unfiled.len() < waiting
    }

    fn volumes(&mut self) -> Volumes<'_> {
        Volumes::new(self.vault.store(), self.state.volumes)
    }
}

/// The games that are not among the known. Two short games can be alike in everything, so each known
/// game stands for only one.
fn without_known(games: &[PastGame], known: &[PastGame]) -> Vec<PastGame> {
    let key = |game: &PastGame| {
        let table = game.table();
        let winner = table.outcome().map(|outcome| outcome.winner);
        (table.game().clone(), table.seats().to_vec(), winner, game.ended)
    };
    let mut counts = HashMap::new();
    for game in known {
        *counts.entry(key(game)).or_insert(0) += 1;
    }
    let mut new = Vec::new();
    for game in games {
        match counts.get_mut(&key(game)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => new.push(game.clone()),
        }
    }
    new
}
