//! A batch as serde writes it. Checkpoints of training hold this, so a new field needs a default.

use std::num::NonZeroU32;

use quoridor_rules::Position;
use serde::{Deserialize, Serialize};

use super::{Batch, Ending};
use crate::Error;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Batch")]
pub(super) struct Stored {
    start: Position,
    distances: bool,
    max_plies: Option<NonZeroU32>,
    /// Each game's position and plies.
    games: Vec<(Position, u32)>,
    /// The index and the last position of each game that the last step ended.
    endings: Vec<(usize, Position)>,
}

impl From<Batch> for Stored {
    fn from(batch: Batch) -> Self {
        Self {
            start: batch.start,
            distances: batch.encoding.has_distances(),
            max_plies: batch.max_plies,
            games: batch.positions.into_iter().zip(batch.plies).collect(),
            endings: batch.endings.iter().map(|ending| (ending.game, ending.position)).collect(),
        }
    }
}

impl TryFrom<Stored> for Batch {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self, Error> {
        let setup = stored.start.setup().ok_or(Error::NotAStart)?;
        let (positions, plies) = stored.games.into_iter().unzip();
        let mut batch = Self::new(setup, 1)?
            .with_distances(stored.distances)
            .with_max_plies(stored.max_plies)
            .with_positions(positions)?;
        batch.plies = plies;
        for (game, position) in stored.endings {
            if game >= batch.positions.len() {
                return Err(Error::NoSuchGame(batch.positions.len()));
            }
            batch.encoding.check_board(&position).map_err(|error| error.in_game(game))?;
            batch.endings.push(Ending { game, position });
        }
        Ok(batch)
    }
}
