//! Scores, in hundredths of a step for the mover.

use quoridor_bot_api::{Proven, Report};
use quoridor_rules::Move;

/// The score of one step.
pub(crate) const STEP: i32 = 100;

/// A game won this very moment. A win in `n` plies scores `n` less.
pub(crate) const WIN: i32 = 30_000;

/// Scores from here up are wins, and no estimates.
pub(crate) const MIN_WIN: i32 = 20_000;

/// No estimate goes beyond this.
pub(crate) const MAX_ESTIMATE: i32 = 5_000;

/// Beyond every score.
pub(crate) const INFINITY: i32 = WIN + 1;

/// The score of a race that goes on for ever.
pub(crate) const DRAW: i32 = 0;

pub(crate) const fn is_win(score: i32) -> bool {
    score >= MIN_WIN
}

pub(crate) const fn is_loss(score: i32) -> bool {
    score <= -MIN_WIN
}

/// Whether the score is a win or a loss.
pub(crate) const fn is_decisive(score: i32) -> bool {
    score.abs() >= MIN_WIN
}

/// The result that a score proves.
pub(crate) const fn proven(score: i32) -> Option<Proven> {
    if is_win(score) {
        Some(Proven::Win)
    } else if is_loss(score) {
        Some(Proven::Loss)
    } else {
        None
    }
}

/// A score whose win or loss comes that many plies later. Estimates do not change.
pub(crate) const fn delayed(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score - score.signum() * plies } else { score }
}

/// That percentage of an estimate. Wins and losses do not change.
pub(crate) fn scaled(score: i32, percent: i32) -> i32 {
    if is_decisive(score) {
        return score;
    }
    (score * percent / 100).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}

/// The report of a move that wins at once.
pub(crate) fn win_in_one(mv: Move) -> Report {
    Report::new(mv).with_score(WIN - 1).with_depth(1).with_nodes(1).with_proven(Some(Proven::Win))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaling_keeps_proofs_and_makes_none() {
        let scores = [-80, 1, MAX_ESTIMATE, WIN - 9, 8 - WIN];
        let expected = [-100, 1, MAX_ESTIMATE, WIN - 9, 8 - WIN];
        assert_eq!(scores.map(|score| scaled(score, 125)), expected);
    }
}
