//! The stored form of games.

use std::error::Error;

use quoridor_persistence::Format;
use quoridor_rules::{Game, Player};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::limits::MAX_SECONDS;
use crate::{Ending, Outcome, PastGame, Seat, Table};

/// Why stored data makes no sense.
pub(super) type Invalid = Box<dyn Error>;

/// What one file of past games holds.
#[derive(Default)]
pub(crate) struct Volume {
    pub(crate) games: Vec<PastGame>,
}

impl Format for Volume {
    /// Volumes came with format 2 of the save.
    const VERSION: u32 = 2;
}

impl Serialize for Volume {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.games.iter().map(SavedPastGame::from))
    }
}

impl<'de> Deserialize<'de> for Volume {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Vec::<SavedPastGame>::deserialize(deserializer)?;
        let games = saved.into_iter().map(SavedPastGame::load).collect::<Result<_, _>>();
        Ok(Self { games: games.map_err(de::Error::custom)? })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedPastGame {
    pub(super) table: SavedTable,
    pub(super) ended: Option<u64>,
    pub(super) record: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedTable {
    pub(super) game: Game,
    pub(super) seats: Vec<SavedSeat>,
    pub(super) seed: u64,
    pub(super) number: u64,
    pub(super) counts: bool,
    pub(super) stopped: Option<SavedStop>,
    pub(super) rival_elo: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum SavedSeat {
    Human,
    Bot(String),
}

/// How a game ended without a pawn reaching its goal.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum SavedStop {
    Resignation { player: Player, winner: Player },
    Decided,
    Timeout { player: Player, winner: Player },
    Abandonment { player: Player, winner: Player },
}

impl From<&PastGame> for SavedPastGame {
    fn from(game: &PastGame) -> Self {
        Self { table: (&game.table).into(), ended: game.ended, record: game.record.clone() }
    }
}

impl SavedPastGame {
    pub(super) fn load(self) -> Result<PastGame, Invalid> {
        if self.ended > Some(MAX_SECONDS) {
            return Err("a game ends after the year 9999".into());
        }
        Ok(PastGame { table: self.table.load_finished()?, ended: self.ended, record: self.record })
    }
}

impl From<&Table> for SavedTable {
    fn from(table: &Table) -> Self {
        let stopped = table.early_outcome.and_then(|Outcome { winner, ending }| match ending {
            Ending::Goal => None,
            Ending::Decided => Some(SavedStop::Decided),
            Ending::Resignation(player) => Some(SavedStop::Resignation { player, winner }),
            Ending::Timeout(player) => Some(SavedStop::Timeout { player, winner }),
            Ending::Abandonment(player) => Some(SavedStop::Abandonment { player, winner }),
        });
        Self {
            game: table.game.clone(),
            seats: table.seats.iter().map(SavedSeat::from).collect(),
            seed: table.seed,
            number: table.number,
            counts: table.counts,
            stopped,
            rival_elo: table.rival_elo,
        }
    }
}

impl SavedTable {
    pub(super) fn load_finished(self) -> Result<Table, Invalid> {
        let table = self.load()?;
        if table.outcome().is_none() {
            return Err("the finished game has not ended".into());
        }
        Ok(table)
    }

    pub(super) fn load_unfinished(self) -> Result<Table, Invalid> {
        let table = self.load()?;
        if table.outcome().is_some() {
            return Err("the unfinished game has ended".into());
        }
        Ok(table)
    }

    fn load(self) -> Result<Table, Invalid> {
        let Self { game, seats, seed, number, counts, stopped, rival_elo } = self;
        let early_outcome = stopped.map(|stop| stop.outcome(&game));
        let seats = seats.into_iter().map(Seat::from).collect();
        let table = Table { game, seats, seed, number, counts, rival_elo, early_outcome };
        table.check()?;
        Ok(table)
    }
}

impl SavedStop {
    /// The outcome, which has yet to be checked.
    fn outcome(self, game: &Game) -> Outcome {
        let (winner, ending) = match self {
            Self::Decided => (game.position().decided().unwrap_or(Player::One), Ending::Decided),
            Self::Resignation { player, winner } => (winner, Ending::Resignation(player)),
            Self::Timeout { player, winner } => (winner, Ending::Timeout(player)),
            Self::Abandonment { player, winner } => (winner, Ending::Abandonment(player)),
        };
        Outcome { winner, ending }
    }
}

impl From<&Seat> for SavedSeat {
    fn from(seat: &Seat) -> Self {
        match seat {
            Seat::Human => Self::Human,
            Seat::Bot(name) => Self::Bot(name.clone()),
        }
    }
}

impl From<SavedSeat> for Seat {
    fn from(seat: SavedSeat) -> Self {
        match seat {
            SavedSeat::Human => Self::Human,
            SavedSeat::Bot(name) => Self::Bot(name),
        }
    }
}
