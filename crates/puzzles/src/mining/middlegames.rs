//! Puzzles as they arose in a game, with too many walls in hand for a proof.

use quoridor_bot_api::{Random, Report};
use quoridor_rules::{Game, Move, Position};

use super::error::Result;
use super::prover::Prover;
use crate::tactics::{gain, is_plain_step, is_undecided, walls_in_hand};

/// The two players hold at least this many walls together.
const MIN_WALLS_IN_HAND: u8 = 6;

/// Earlier positions come up in many games.
const MIN_WALLS_PLACED: usize = 4;

/// Searches of these many nodes must agree on the move, and that it leads the second best by that much
/// of the chances. Each rules out most of what the one before has passed. The last ones differ in their
/// seeds, since one search may overlook a good second move.
const SEARCHES: [(u64, f64); 6] =
    [(700, 0.25), (5000, 0.35), (25_000, 0.42), (DEEPEST, 0.5), (DEEPEST, 0.5), (DEEPEST, 0.5)];
const DEEPEST: u64 = 100_000;

/// The move leaves the solver at least these chances, so that it is worth finding.
const MIN_CHANCE: f64 = 0.65;

/// A search of this many nodes confirms a puzzle if any other move is a blunder, as a review counts.
const CONFIRMATION: (u64, f64) = (10 * DEEPEST, 0.25);

const MAX_SOLUTION_PLIES: usize = 5;

/// Of so many positions whose answer is the wall that gains most steps, one is kept.
const OBVIOUS_WALLS: usize = 3;

/// One position of the game with its solution, if it has any whose line `is_wanted`.
pub(super) fn of_game(
    game: &Game,
    is_wanted: impl Fn(&Position, &[Move]) -> bool,
    prover: &mut Prover,
    random: &mut Random,
) -> Result<Option<(Position, Vec<Move>)>> {
    let is_middlegame = |it: &Position| {
        walls_in_hand(it) >= MIN_WALLS_IN_HAND && it.walls().len() >= MIN_WALLS_PLACED
    };
    let mut positions: Vec<_> = game.positions().filter(is_middlegame).collect();
    random.shuffle(&mut positions);
    let takes_obvious = random.one_in(OBVIOUS_WALLS);
    for position in positions {
        let suits =
            |mv| (takes_obvious || !gains_most(&position, mv)) && is_wanted(&position, &[mv]);
        let Some(mut best) = only_move(&position, suits, prover)? else { continue };
        let mut solution = vec![best.best_move()];
        let mut now = position.after(best.best_move());
        // The line goes on for as long as the solver has but one move again.
        while solution.len() < MAX_SOLUTION_PLIES {
            let Some(reply) = best.line().nth(1) else { break };
            now.play(reply)?;
            let Some(next) = only_move(&now, |_| true, prover)? else { break };
            solution.extend([reply, next.best_move()]);
            now.play(next.best_move())?;
            best = next;
        }
        return Ok(Some((position, solution)));
    }
    Ok(None)
}

/// Whether a search ten times as deep as any that made the puzzle agrees on its first move.
pub(super) fn is_confirmed(position: &Position, first: Move, prover: &mut Prover) -> Result<bool> {
    let (nodes, least) = CONFIRMATION;
    let best = prover.two_best_afresh(position, nodes, SEARCHES.len() as u64)?;
    Ok(best.best_move() == first && lead(&best) >= least)
}

/// The deepest search's report, if all agree on a move that `suits` and is no plain step.
fn only_move(
    position: &Position,
    suits: impl Fn(Move) -> bool,
    prover: &mut Prover,
) -> Result<Option<Report>> {
    if !is_undecided(position) {
        return Ok(None);
    }
    let mut agreed: Option<Report> = None;
    for (seed, (nodes, least)) in (0..).zip(SEARCHES) {
        let best = prover.two_best_afresh(position, nodes, seed)?;
        let mv = best.best_move();
        let holds = match &agreed {
            Some(earlier) => earlier.best_move() == mv && best.chance() >= Some(MIN_CHANCE),
            // A bot may list only one of two twins.
            None => !is_plain_step(position, mv) && position.twin(mv).is_none() && suits(mv),
        };
        if !holds || lead(&best) < least {
            return Ok(None);
        }
        agreed = Some(best);
    }
    Ok(agreed)
}

/// By how much of the chances the best move leads the second best.
fn lead(best: &Report) -> f64 {
    let second = best.alternatives().first().and_then(Report::chance);
    best.chance().zip(second).map_or(0.0, |(best, second)| best - second)
}

fn gains_most(position: &Position, mv: Move) -> bool {
    let own = gain(position, mv);
    position.legal_moves().iter().all(|other| gain(position, other) <= own)
}
