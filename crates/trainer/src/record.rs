//! A game of self-play, with what the search found at each ply.

use quoridor_rules::{Move, Position};
use serde::{Deserialize, Serialize};

/// A game from the standard start.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    /// The first moves, which were drawn without a search.
    pub(crate) opening: Vec<Move>,
    pub(crate) plies: Vec<Ply>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ply {
    #[serde(rename = "p")]
    pub(crate) played: Move,
    /// The good moves with their scores, the best first.
    #[serde(rename = "g")]
    pub(crate) good: Box<[(Move, i16)]>,
}

impl Ply {
    pub(crate) fn best_score(&self) -> i32 {
        self.good[0].1.into()
    }

    /// The score of the move that was played, unless that was none of the good ones.
    pub(crate) fn played_score(&self) -> Option<i32> {
        self.good.iter().find(|(mv, _)| *mv == self.played).map(|&(_, score)| score.into())
    }
}

impl Record {
    /// Whether every ply has a good move and all moves are legal, as unless the file was damaged.
    pub(crate) fn is_sound(&self) -> bool {
        let mut position = Position::default();
        let has_opening = self.opening.iter().all(|&mv| position.play(mv).is_ok());
        has_opening
            && self.plies.iter().all(|ply| {
                !ply.good.is_empty()
                    && ply.good.iter().all(|&(mv, _)| position.check(mv).is_ok())
                    && position.play(ply.played).is_ok()
            })
    }
}
