use quoridor_bot_api::{Bot, BotError, Context, Random, Report};
use quoridor_rules::{Move, Position};

use crate::measure::{best_steps, win_in_one};

/// Easy tries to place a wall once in this many turns.
const WALL_EVERY: usize = 7;

/// Runs for home, and now and then places a wall anywhere.
pub(crate) struct Easy;

impl Bot for Easy {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        win_in_one(position)
            .or_else(|| step_or_wall(position, context.random()).map(Report::new))
            .ok_or(BotError::GameOver)
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

fn step_or_wall(position: &Position, random: &mut Random) -> Option<Move> {
    if random.one_in(WALL_EVERY)
        && let Some(wall) = random.pick(position.legal_walls())
    {
        return Some(Move::Wall(wall));
    }
    match best_steps(position) {
        Some((squares, _)) => random.pick(squares).map(Move::Pawn),
        None => random.pick(position.legal_moves()),
    }
}
