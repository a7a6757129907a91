//! Ends the search where the walls can no longer change the result.

use quoridor_bot_api::{Proven, Random, Report};
use quoridor_rules::{Move, Position, Race, RaceOutcome, SquareSet};

use crate::score::{self, DRAW, WIN};

/// How many solved layouts are kept, at 26 kB each.
const KEPT: usize = 16;

/// The layouts solved last. A search comes back to the same few again and again.
#[derive(Default)]
pub(crate) struct Races(Vec<Race>);

impl Races {
    /// The certain score of a race or a decided game, if it can be had cheaply or is needed.
    #[inline]
    pub(crate) fn settle(&mut self, position: &Position) -> Option<i32> {
        let mover = position.turn();
        if let Some(plies) = position.sure_win(mover) {
            return Some(WIN - i32::from(plies));
        }
        if let Some(plies) = position.sure_win(mover.next(position.player_count())) {
            return Some(i32::from(plies) - WIN);
        }
        position.is_race().then(|| score(self.solved(position), position))
    }

    /// The perfect move in a race, with the whole line.
    pub(crate) fn play(&mut self, position: &Position, random: &mut Random) -> Option<Report> {
        let race = self.solved(position);
        let best = random.pick(most_forward(race, position))?;
        let score = score(race, position);
        let plies = if score == DRAW { 1 } else { WIN - score.abs() };
        let mut next = position.after(best.into());
        let line = (1..plies).map_while(|_| {
            let mv = Move::Pawn(most_forward(race, &next).iter().next()?);
            next.play_unchecked(mv);
            Some(mv)
        });
        let report = Report::new(best.into()).with_continuation(line).with_score(score);
        let proven = score::proven(score).unwrap_or(Proven::Draw);
        Some(report.with_depth(plies as u32).with_nodes(1).with_proven(Some(proven)))
    }

    fn solved(&mut self, position: &Position) -> &Race {
        if let Some(found) = self.0.iter().position(|race| race.grid() == position.grid()) {
            self.0[..=found].rotate_right(1);
        } else {
            self.0.truncate(KEPT - 1);
            self.0.insert(0, Race::solve(position.grid()));
        }
        &self.0[0]
    }
}

/// Of the perfect moves, those that end nearest home, so that a lost pawn does not wander.
fn most_forward(race: &Race, position: &Position) -> SquareSet {
    let perfect = race.best_moves(position);
    let nearest = position.grid().nearest(perfect, position.goal(position.turn()));
    nearest.map_or(perfect, |(moves, _)| moves)
}

fn score(race: &Race, position: &Position) -> i32 {
    match race.outcome(position) {
        Some(RaceOutcome::Win { plies }) => WIN - i32::from(plies),
        Some(RaceOutcome::Loss { plies }) => i32::from(plies) - WIN,
        _ => DRAW,
    }
}
