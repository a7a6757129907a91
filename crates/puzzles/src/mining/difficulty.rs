//! How hard a puzzle is for a person, who looks at the tempting moves first and counts steps by eye.
//!
//! No bot is asked, since a bot finds easy what people find hard. The weights are a judgement, and are
//! not fitted to anybody's results.

use quoridor_rules::{Move, Position};

use crate::tactics::{gain, opponent};

const EASIEST: f64 = 290.0;

/// For each doubling of the moves that look at least as good as the solution at first glance.
const UNLIKELY: f64 = 200.0;

/// A wall that gains no step counts as this part of such a move, since most are never looked at.
const IDLE_WALL: f64 = 1.0 / 16.0;

/// For each doubling of the wrong moves that gain a step or more.
const TEMPTING: f64 = 90.0;

/// For each further move that the solver has to find.
const LENGTH: f64 = 160.0;

/// For each step of the two routes that have to be counted.
const STEP: f64 = 20.0;

/// For each doubling of the opponent's walls, with which they could answer.
const REPLIES: f64 = 100.0;

const RATINGS: std::ops::RangeInclusive<f64> = 400.0..=2400.0;

pub(super) fn rating(position: &Position, solution: &[Move]) -> u32 {
    let right = solution[0];
    let wrong = position.legal_moves().iter().filter(|&mv| mv != right);
    let wrong: Vec<_> = wrong.map(|mv| (mv, gain(position, mv))).collect();
    let weight = |&(mv, looks): &(Move, i32)| match (mv, right) {
        _ if looks < gain(position, right) => 0.0,
        (Move::Wall(_), Move::Wall(_)) if looks <= 0 => IDLE_WALL,
        // Whoever doubts the plain moves tries the pawn's few others first.
        (Move::Wall(_), _) if looks <= 0 => 0.0,
        _ => 1.0,
    };
    let rivals = wrong.iter().map(weight).sum();
    let tempting = wrong.iter().filter(|&&(_, looks)| looks > 0).count() as f64;
    let after = position.after(right);
    let steps: u8 = after.players().map(|player| after.steps_to_go(player)).sum();

    let doublings = |count: f64| (1.0 + count).log2();
    let rating = EASIEST
        + UNLIKELY * doublings(rivals)
        + TEMPTING * doublings(tempting)
        + LENGTH * (solution.len() / 2) as f64
        + STEP * f64::from(steps)
        + REPLIES * doublings(position.walls_left(opponent(position)).into());
    10 * (rating.clamp(*RATINGS.start(), *RATINGS.end()) / 10.0).round() as u32
}
