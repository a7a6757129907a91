//! A rating's curve, with an axis that suits it.

use quoridor_session::{Rating, Session, Tally};

use crate::dates::TimeZone;
use crate::{Curve, words};

/// The axis goes in the smallest of these steps that gives at most [`MAX_STEPS`] of them.
const STEPS: [u32; 5] = [50, 100, 200, 500, 1000];
const MAX_STEPS: u32 = 4;

/// The curve of the rated games and, once one is tried, that of the puzzles.
pub fn rating_curves(session: &Session, zone: TimeZone) -> Vec<Curve> {
    let (games, puzzles) = (session.rating(), session.puzzle_rating());
    let Tally { wins, losses, .. } = puzzles.tally();
    let of_games = Curve { results: games.tally().to_string(), ..curve(games, "game", zone) };
    // An older save has a rating without its tries.
    let since = if wins + losses < puzzles.games() { " since the update" } else { "" };
    let of_puzzles = Curve {
        title: "Puzzles".to_owned(),
        results: format!("{wins} solved, {losses} failed{since}"),
        ..curve(&puzzles, "puzzle", zone)
    };
    [of_games].into_iter().chain((puzzles.games() > 0).then_some(of_puzzles)).collect()
}

fn curve(rating: &Rating, noun: &str, zone: TimeZone) -> Curve {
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
            words::count(games, noun)
        ),
    };
    Curve {
        title: "Rated games".to_owned(),
        value: words::rating(rating),
        results: String::new(),
        dates: rating.dates().map(|time| time.map(|it| zone.date(it)).unwrap_or_default()),
        ticks: axis(step).map(|tick| tick * step).collect(),
        points,
        description,
    }
}
