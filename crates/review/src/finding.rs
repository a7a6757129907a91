use std::fmt;

use quoridor_rules::{Move, Player};
use serde::Serialize;

/// A move that a [`Review`](crate::Review) has something to say about.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub(crate) ply: usize,
    pub(crate) player: Player,
    pub(crate) played: Move,
    pub(crate) verdict: Verdict,
    /// The winning chances that the move is sure to have cost.
    pub(crate) loss: f64,
    /// The least chances with which another move would have been good enough.
    pub(crate) good_enough: f64,
    /// Never empty.
    pub(crate) better_line: Vec<Move>,
    pub(crate) refutation: Vec<Move>,
    pub(crate) is_turning_point: bool,
}

/// How bad a move is, from the mildest. It displays and serialises as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Verdict {
    /// Less than a mistake. It is reported only as the turning point of a game that slipped away.
    Inaccuracy,
    /// It costs about as much as a wasted step in an even game, or more.
    Mistake,
    /// It costs a large part of all winning chances.
    Blunder,
}

impl Finding {
    /// The move's number, counting both players' moves from 1. The
    /// [chances](crate::Review::chance) before it are those after one ply less.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Who made the move.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The move that was made.
    pub fn played(&self) -> Move {
        self.played
    }

    /// How bad it is.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The move that the bot would have made.
    pub fn better_move(&self) -> Move {
        self.better_line[0]
    }

    /// The better move, then the legal moves that the bot expects after it.
    pub fn better_line(&self) -> &[Move] {
        &self.better_line
    }

    /// The legal moves that the bot expects after the move that was made, from the opponent's reply.
    pub fn refutation(&self) -> &[Move] {
        &self.refutation
    }

    /// Whether another move, which leaves the player that chance of winning, would have been about as
    /// good as the [better move](Self::better_move).
    // For `quoridor-controls`, which lets a person try a mistake again.
    #[doc(hidden)]
    pub fn is_good_enough(&self, chance: f64) -> bool {
        chance >= self.good_enough
    }

    /// Whether this is the [move where the game turned](crate::Review::turning_point).
    pub fn is_turning_point(&self) -> bool {
        self.is_turning_point
    }
}

impl Verdict {
    /// The sign that is written after such a move: `?!`, `?` or `??`.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}
