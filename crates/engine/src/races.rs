//! Ends the search where walls can no longer change the result.

use quoridor_bot_api::{Proven, Random, Report};
use quoridor_rules::{Move, PlayerCount, Position, Race, RaceOutcome, SquareSet};

use crate::mirror::Root;
use crate::score::{self, DRAW, INFINITY, WIN};

/// How many solved layouts are kept, at 26 kB each.
const KEPT: usize = 16;

/// Solving a layout takes about as long as this many nodes of the search.
const NODES_TO_SOLVE: u64 = 200;

/// A close race is played out for at most this many positions before its layout is solved.
const MAX_LOOKAHEAD: u64 = 100;

/// About this many of those positions take as long as one node.
const LOOKAHEAD_PER_NODE: u64 = 2;

/// The layouts solved last. A search comes back to the same few again and again.
#[derive(Default)]
pub(crate) struct Races {
    solved: Vec<Race>,
}

impl Races {
    /// The result of a race, or of a game that one player wins by running. A win or a loss is
    /// certain, but may come sooner than its score says. The work is added to `nodes`.
    #[inline]
    pub(crate) fn result(&mut self, position: &Position, nodes: &mut u64) -> Option<i32> {
        let plain = sure_result(position);
        if plain.is_some() || !position.is_race() {
            return plain;
        }
        Some(self.close_result(position, nodes))
    }

    fn close_result(&mut self, position: &Position, nodes: &mut u64) -> i32 {
        if !self.solved.iter().any(|race| race.grid() == position.grid()) {
            let mut visited = 0;
            let result = look_ahead(position, &mut visited);
            *nodes += visited / LOOKAHEAD_PER_NODE;
            if let Some(score) = result {
                return score;
            }
            *nodes += NODES_TO_SOLVE;
        }
        exact_score(self.solve(position), position)
    }

    fn solve(&mut self, position: &Position) -> &Race {
        if let Some(found) = self.solved.iter().position(|race| race.grid() == position.grid()) {
            self.solved[..=found].rotate_right(1);
        } else {
            self.solved.truncate(KEPT - 1);
            self.solved.insert(0, Race::solve(position.grid()));
        }
        &self.solved[0]
    }

    /// Every move of a race with its exact score and its whole line, the best first.
    pub(crate) fn lines(&mut self, root: &Root, random: &mut Random) -> Vec<Report> {
        let position = &root.position;
        let race = self.solve(position);
        let chosen = random.pick(most_forward(race, position)).map(|to| root.stand_in(to.into()));
        let steps = position.pawn_moves().iter().map(Move::Pawn);
        let mut moves: Vec<_> = steps.filter(|&mv| root.stand_in(mv) == mv).collect();
        moves.sort_by_key(|&mv| (Some(mv) != chosen, exact_score(race, &position.after(mv))));
        moves.into_iter().map(|mv| line(race, position, mv)).collect()
    }
}

/// The score of a game that one player is sure to win by walking a shortest route.
#[inline]
fn sure_result(position: &Position) -> Option<i32> {
    let mover = position.turn();
    if let Some(plies) = position.sure_win(mover) {
        return Some(WIN - i32::from(plies));
    }
    position.sure_win(mover.next(PlayerCount::Two)).map(|plies| i32::from(plies) - WIN)
}

/// Plays a close race on until it is clear, which it mostly is once the pawns have passed.
fn look_ahead(position: &Position, visited: &mut u64) -> Option<i32> {
    let forward = position.shortest_steps();
    let mut best = -INFINITY;
    for to in forward.iter().chain(position.pawn_moves() - forward) {
        *visited += 1;
        let next = position.after(to.into());
        let reply = if next.winner().is_some() {
            -WIN
        } else if let Some(score) = sure_result(&next) {
            score
        } else if *visited < MAX_LOOKAHEAD {
            look_ahead(&next, visited)?
        } else {
            return None;
        };
        best = best.max(score::delayed(-reply, 1));
        if score::is_win(best) {
            break;
        }
    }
    (best > -INFINITY).then_some(best)
}

/// The report of one move of a race, with perfect play after it.
fn line(race: &Race, position: &Position, mv: Move) -> Report {
    let mut next = position.after(mv);
    let score = score::delayed(-exact_score(race, &next), 1);
    let plies = if score == DRAW { 1 } else { WIN - score.abs() };
    let continuation = (1..plies).map_while(|_| {
        let mv = Move::Pawn(most_forward(race, &next).iter().next()?);
        next.play_unchecked(mv);
        Some(mv)
    });
    Report::new(mv)
        .with_continuation(continuation)
        .with_score(score)
        .with_depth(plies as u32)
        .with_nodes(1)
        .with_proven(score::proven(score).or(Some(Proven::Draw)))
}

/// Of the perfect moves, those that end nearest home, so that a lost pawn does not wander.
fn most_forward(race: &Race, position: &Position) -> SquareSet {
    let moves = race.best_moves(position);
    let nearest = position.grid().nearest(moves, position.goal(position.turn()));
    nearest.map_or(moves, |(nearest, _)| nearest)
}

fn exact_score(race: &Race, position: &Position) -> i32 {
    match race.outcome(position) {
        Some(RaceOutcome::Win { plies }) => WIN - i32::from(plies),
        Some(RaceOutcome::Loss { plies }) => i32::from(plies) - WIN,
        _ => DRAW,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quick_result_is_true_and_never_too_soon() {
        let (mut random, mut close_races) = (Random::new(1), 0);
        for _ in 0..150 {
            let mut position = Position::default();
            while !position.is_race() {
                position.play_unchecked(random.pick(position.legal_walls()).unwrap().into());
            }
            let race = Race::solve(position.grid());
            while position.winner().is_none() {
                let quick = Races::default().result(&position, &mut 0).unwrap();
                let exact = exact_score(&race, &position);
                assert!(
                    quick.signum() == exact.signum() && quick.abs() <= exact.abs(),
                    "{position}"
                );
                close_races += u32::from(sure_result(&position).is_none());
                let forward = position.shortest_steps();
                position.play_unchecked(random.pick(forward).unwrap().into());
            }
        }
        assert!(close_races > 50, "{close_races}");
    }
}
