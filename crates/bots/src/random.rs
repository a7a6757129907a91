use quoridor_bot_api::{Bot, BotError, Context, Report};

use crate::measure::win_in_one;

/// Takes a win, and otherwise plays any legal move.
pub(crate) struct RandomMover;

impl Bot for RandomMover {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        win_in_one(position)
            .or_else(|| context.random().pick(position.legal_moves()).map(Report::new))
            .ok_or(BotError::GameOver)
    }
}
