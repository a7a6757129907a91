//! A win that has been announced must come in time.
//!
//! The transposition table holds the proof, and the next search nearly always finds it there. If a
//! part has been overwritten, that search goes on until it has proved it again.

use quoridor_bot_api::Report;
use quoridor_rules::Position;

use crate::score;

/// The last win that was announced.
pub(crate) struct Promise {
    /// The position after the winning move.
    position: Position,
    /// The score that was announced with that move.
    score: i32,
}

impl Promise {
    /// The promise that the report makes, if it announces a win.
    pub(crate) fn of(position: &Position, report: &Report) -> Option<Self> {
        let score = report.score().filter(|&score| score::is_win(score))?;
        Some(Self { position: position.after(report.best_move()), score })
    }

    /// The least score that keeps the promise, if the opponent's answer has led to `position`.
    pub(crate) fn due_in(&self, position: &Position) -> Option<i32> {
        let answers = self.position.legal_moves();
        answers.iter().any(|mv| self.position.after(mv) == *position).then_some(self.score + 2)
    }
}
