//! What the save holds: the game in progress, and what the next game depends on.

use std::collections::BTreeMap;

use quoridor_bot_api::Random;
use quoridor_rules::{Game, Player, PlayerCount};

use crate::facts::Fact;
use crate::{NewGame, PastGame, Seat, SessionError, Table};

/// The stream of a game's seed that draws the opener. Plies use the streams from 0 up.
const OPENER_STREAM: u64 = u64::MAX;

#[derive(Debug, Default)]
pub(crate) struct Sitting {
    pub(crate) unfinished: Option<Table>,
    /// The last game that ended, as it was then.
    pub(crate) finished: Option<PastGame>,
    pub(crate) games_started: u64,
    /// Who opened the last game that takes turns at opening, for each number of players.
    pub(crate) last_openers: BTreeMap<PlayerCount, Player>,
    pub(crate) choices: Option<NewGame>,
    /// Results and games that are not known to be *filed*, that is, written to a volume. They enter
    /// the save in the write that ends their game, so each is kept whatever write is the last.
    pub(crate) unfiled_facts: Vec<Fact>,
    pub(crate) unfiled_games: Vec<PastGame>,
}

impl Sitting {
    /// The start of the game that those choices and that seed would give now.
    pub(crate) fn start_of(&self, new: &NewGame, seed: u64) -> Result<Game, SessionError> {
        if let Some(game) = &new.from {
            return Ok(game.clone());
        }
        let setup = new.setup()?;
        let players = setup.player_count();
        let first = match (new.first, self.last_openers.get(&players)) {
            (Some(chosen), _) => chosen,
            (None, Some(last)) if take_turns_opening(&new.seats) => last.next(players),
            (None, _) => Player::ALL[Random::stream(seed, OPENER_STREAM).below(players.get())],
        };
        Ok(setup.with_first(first)?.into())
    }

    /// Makes the table the unfinished game, and remembers the choices and the opener for the next.
    pub(crate) fn begin(&mut self, new: &NewGame, table: Table) {
        if new.from.is_none() {
            let start = table.game.start();
            if take_turns_opening(&new.seats) {
                self.last_openers.insert(start.player_count(), start.turn());
            }
            self.choices = Some(NewGame { first: None, may_count: true, ..new.clone() });
        }
        self.games_started = self.games_started.wrapping_add(1);
        self.unfinished = Some(table);
    }

    /// Whether that is the id of the unfinished game or of the last finished one.
    pub(crate) fn has_game(&self, id: Option<u64>) -> bool {
        let mut tables = self.unfinished.iter().chain(self.finished.iter().map(PastGame::table));
        tables.any(|table| table.id == id)
    }
}

/// Whether these seats take turns at opening, rather than drawing for every game.
fn take_turns_opening(seats: &[Seat]) -> bool {
    seats.len() > 2 || seats.iter().all(|seat| *seat == Seat::Human)
}
