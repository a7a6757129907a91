//! All that anyone may know of a game.

use quoridor_bot_api::TimeControl;
use quoridor_rules::{Game, Move, Player, Position};
use quoridor_session::{Ending, Outcome, Seat, Table};
use serde::{Deserialize, Serialize};

use crate::{GameId, Name};

/// A game that reaches this many moves ends without a result.
pub(crate) const MAX_PLIES: usize = 1000;

/// A game as the server tells it. Lists by seat begin with player 1, and have only the seats that
/// are taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// Rises with each change that is stored, so that a late answer can be told from a new one.
    pub version: u64,
    /// How far the game has come.
    pub status: Status,
    /// The position before the first move.
    pub start: Position,
    /// The players' names, by seat.
    pub names: Vec<Name>,
    /// Whether each has the game open, by seat.
    pub present: Vec<bool>,
    /// The moves so far.
    pub moves: Vec<Move>,
    /// Who is to move, while the game is being played.
    pub turn: Option<Player>,
    /// Who won.
    pub winner: Option<Player>,
    /// How a finished game ended.
    pub ending: Option<Ending>,
    /// Why an aborted game has no result.
    pub stop: Option<Stop>,
    /// When the game ended, in seconds since 1970.
    pub ended: Option<u64>,
    /// The time control.
    pub tc: Option<TimeControl>,
    /// What each player's clock shows. The mover's runs once each player has moved.
    pub clocks_ms: Option<Vec<u64>>,
    /// While the mover is away, how long it is until the others may claim the game.
    pub claim_in_ms: Option<u64>,
    /// Whether the game repeats, so that the players may agree to end it.
    pub repeats: bool,
    /// Who has asked to end a game that repeats or, once it is over, for a rematch.
    pub offers: Vec<Player>,
    /// The next game, in which the same tokens hold.
    pub rematch: Option<GameId>,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// A seat is free.
    Waiting,
    /// Somebody is to move.
    Playing,
    /// Somebody has won.
    Finished,
    /// It has ended without a result.
    Aborted,
}

/// Why a game ended without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// That player aborted it, before each had moved.
    Abort(Player),
    /// It repeated, and all agreed.
    Agreement,
    /// Nothing happened in it for too long.
    Expiry,
    /// It reached the most moves that a game may have.
    Length,
}

impl State {
    /// Whether the game has ended, with or without a result.
    pub fn is_over(&self) -> bool {
        matches!(self.status, Status::Finished | Status::Aborted)
    }

    /// The game by the rules. Its clocks are as before the first move.
    ///
    /// # Errors
    /// If a move is illegal, or the fields do not fit together.
    pub fn table(&self) -> Result<Table, String> {
        let (mut game, players) = (Game::new(self.start), self.start.player_count().get());
        if self.moves.len() > MAX_PLIES {
            return Err(format!("it has more than {MAX_PLIES} moves"));
        }
        for &mv in &self.moves {
            game.play(mv).map_err(|why| format!("its move {mv} is illegal: {why}"))?;
        }
        let outcome =
            self.winner.zip(self.ending).map(|(winner, ending)| Outcome::new(winner, ending));
        let build = || {
            let mut table = Table::new(game, vec![Seat::Human; players])?;
            for (player, name) in Player::ALL.into_iter().zip(&self.names) {
                table = table.with_name(player, name.as_str())?;
            }
            let table = self.tc.into_iter().fold(table, |table, tc| table.with_clock(tc.clock()));
            outcome.into_iter().try_fold(table, Table::with_outcome)
        };
        let table = build().map_err(|why| why.to_string())?;

        let is_full = self.names.len() == players;
        let fits_status = match self.status {
            Status::Waiting => !is_full && self.moves.is_empty(),
            Status::Playing | Status::Finished => is_full,
            Status::Aborted => self.stop.is_some(),
        };
        let aborter = if let Some(Stop::Abort(player)) = &self.stop { Some(player) } else { None };
        let fits = fits_status
            && self.names.len() <= players
            && self.present.len() == self.names.len()
            && outcome == table.outcome()
            && outcome.is_some() == (self.status == Status::Finished)
            && self.turn == table.turn().filter(|_| self.status == Status::Playing)
            && self.clocks_ms.as_ref().map(Vec::len) == self.tc.map(|_| players)
            && self.offers.iter().chain(aborter).all(|player| player.index() < self.names.len());
        fits.then_some(table).ok_or_else(|| "its fields do not fit together".to_owned())
    }
}
