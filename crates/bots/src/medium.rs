use quoridor_bot_api::{Bot, BotError, Context, Report};
use quoridor_rules::{Move, Position, SquareSet, WallSet};

use crate::measure::{KnownRoute, STEP, best_steps, opponents, win_in_one};

/// Takes the move with the best lead: the nearest opponent's steps to go, less its own.
pub(crate) struct Medium;

impl Bot for Medium {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let position = context.position();
        let moves = position.legal_moves();
        if moves.is_empty() {
            return Err(BotError::GameOver);
        }
        let report = win_in_one(position).unwrap_or_else(|| {
            let Best { lead, squares, walls } = Best::of(position, moves.walls());
            let mut ties = squares.iter().map(Move::Pawn).chain(walls.iter().map(Move::Wall));
            match squares.len() + walls.len() {
                0 => Report::new(Move::Pass),
                count => Report::new(ties.nth(context.random().below(count)).unwrap_or(Move::Pass))
                    .with_score(lead * STEP),
            }
        });
        Ok(report.with_depth(1).with_nodes(moves.len() as u64))
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

/// The best lead so far, and the moves that give it.
struct Best {
    lead: i32,
    squares: SquareSet,
    walls: WallSet,
}

impl Best {
    fn of(position: &Position, walls: WallSet) -> Self {
        let me = KnownRoute::new(position, position.turn());
        let mut others = [me; 3];
        for (other, player) in others.iter_mut().zip(opponents(position)) {
            *other = KnownRoute::new(position, player);
        }
        let others = &others[..position.player_count().get() - 1];
        let nearest = others.iter().min_by_key(|other| other.steps).unwrap_or(&me);

        let mut best = Self { lead: i32::MIN, squares: SquareSet::EMPTY, walls: WallSet::EMPTY };
        if let Some((squares, steps)) = best_steps(position) {
            best.lead = nearest.steps - steps;
            best.squares = squares;
        }
        // A wall off the nearest opponent's route gains nothing, so it counts only if no step does.
        let stuck = best.lead <= nearest.steps - me.steps;
        for wall in if stuck { walls } else { walls & nearest.cutting } {
            let theirs = others.iter().map(|other| other.steps_with(position, wall)).min();
            let theirs = theirs.unwrap_or(nearest.steps);
            if theirs - me.steps < best.lead {
                continue;
            }
            let lead = theirs - me.steps_with(position, wall);
            if lead > best.lead {
                best = Self { lead, squares: SquareSet::EMPTY, walls: WallSet::EMPTY };
            }
            if lead == best.lead {
                best.walls.insert(wall);
            }
        }
        best
    }
}
