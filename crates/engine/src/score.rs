//! Scores, in hundredths of a step for the mover.

use quoridor_bot_api::{Proven, Report};
use quoridor_rules::Move;

/// A game won this very moment. A win in `n` plies scores `n` less.
pub(crate) const WIN: i32 = 30_000;

/// Scores from here up are wins that are certain.
pub(crate) const SURE: i32 = 20_000;

/// No estimate goes beyond this.
pub(crate) const MAX_ESTIMATE: i32 = 5_000;

/// Beyond every score.
pub(crate) const INFINITY: i32 = WIN + 1;

/// The score of a game that goes on for ever.
pub(crate) const DRAW: i32 = 0;

/// The result that a score proves.
pub(crate) const fn proven(score: i32) -> Option<Proven> {
    match score {
        SURE.. => Some(Proven::Win),
        _ if score <= -SURE => Some(Proven::Loss),
        _ => None,
    }
}

/// A score whose win or loss comes that many plies later. Estimates do not change.
pub(crate) const fn delayed(score: i32, plies: i32) -> i32 {
    if score.abs() >= SURE { score - score.signum() * plies } else { score }
}

/// The report of a move that wins at once.
pub(crate) fn win_in_one(mv: Move) -> Report {
    Report::new(mv).with_score(WIN - 1).with_depth(1).with_nodes(1).with_proven(Some(Proven::Win))
}
