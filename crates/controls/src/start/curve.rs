//! A rating's curve, with an axis that suits it.

use quoridor_session::Rating;

use crate::{Curve, words};

/// The axis goes in the smallest of these steps that gives at most [`MAX_STEPS`] of them.
const STEPS: [u32; 5] = [50, 100, 200, 500, 1000];
const MAX_STEPS: u32 = 4;

/// The curve of a rating.
pub(super) fn curve(rating: &Rating) -> Curve {
    let points = rating.curve().to_vec();
    let low = points.iter().copied().min().unwrap_or(0);
    let high = points.iter().copied().max().unwrap_or(0);
    let axis = |step: u32| low.saturating_sub(1) / step..=high / step + 1;
    let fits = |&step: &u32| axis(step).end() - axis(step).start() <= MAX_STEPS;
    let step = STEPS.into_iter().find(fits).unwrap_or(STEPS[STEPS.len() - 1]);
    let description = match points.len() - 1 {
        0 => "No rated game yet.".to_owned(),
        games => format!(
            "From {} to {} in {}; at the lowest {low}, at the highest {high}.",
            points[0],
            rating.value(),
            words::count(games, "game")
        ),
    };
    Curve { ticks: axis(step).map(|tick| tick * step).collect(), points, description }
}
