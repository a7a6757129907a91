//! What a bot's report means to a review.

use quoridor_bot_api::{Proven, Report};
use quoridor_rules::{Move, Position, Size};
use serde::{Deserialize, Serialize};

use crate::ReviewError;

/// The most plies of a line. Further on it is mostly guesswork.
pub(crate) const LINE_PLIES: usize = 8;

/// What the bot makes of a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Opinion {
    pub(crate) choice: Move,
    continuation: Vec<Move>,
    score: i32,
    proven: Option<Proven>,
}

impl Opinion {
    pub(crate) fn new(
        report: &Report,
        position: &Position,
        bot: &str,
    ) -> Result<Self, ReviewError> {
        let choice = report.best_move();
        let proven = report.proven();
        // A proof needs no score beside it.
        let score = report.score().or(proven.map(|_| 0));
        let score = score.ok_or_else(|| ReviewError::NoScore(bot.to_owned()))?;
        position.check(choice).map_err(|_| ReviewError::IllegalMove(choice))?;
        let continuation = report.line().take(LINE_PLIES).skip(1).collect();
        Ok(Self { choice, continuation, score, proven })
    }

    pub(crate) fn mirrored(&self, size: Size) -> Self {
        let continuation = self.continuation.iter().map(|mv| mv.mirrored(size)).collect();
        Self { choice: self.choice.mirrored(size), continuation, ..*self }
    }

    /// The mover's chance of winning.
    pub(crate) fn chance(&self) -> f64 {
        let report = Report::new(self.choice).with_score(self.score).with_proven(self.proven);
        report.chance().expect("the report has a score")
    }

    pub(crate) fn is_proven(&self) -> bool {
        self.proven.is_some()
    }

    /// The choice and the moves expected after it, as far as they are legal.
    pub(crate) fn line(&self, mut position: Position) -> impl Iterator<Item = Move> {
        let moves = std::iter::once(self.choice).chain(self.continuation.iter().copied());
        moves.take_while(move |&mv| position.play(mv).is_ok())
    }
}
