use quoridor_bot_api::{Bot, BotError, Context, Report};
use quoridor_rules::Move;

use crate::measure::win_among;

/// Takes a win, and otherwise plays any legal move.
pub(crate) struct RandomMover;

impl Bot for RandomMover {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        let moves = position.legal_moves();
        if let Some(win) = win_among(moves.pawn_moves(), position) {
            return Ok(win);
        }
        // Most turns come after the last wall. Both ways draw the same move, but this one is faster.
        let chosen = if moves.walls().is_empty() && !moves.pawn_moves().is_empty() {
            context.random().pick(moves.pawn_moves()).map(Move::Pawn)
        } else {
            context.random().pick(moves)
        };
        chosen.map(Report::new).ok_or(BotError::GameOver)
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}
