//! Which puzzle a person gets next.

use std::collections::HashSet;

use quoridor_bot_api::Random;
use quoridor_rules::Position;

use crate::{Puzzle, PuzzleId, Theme, all, find};

/// A puzzle is drawn from this many of those nearest to the person's rating, as far as they are at most
/// this much further from it than the nearest.
const NEAREST: usize = 20;
const SPREAD: u32 = 40;

/// A puzzle of the last one's theme counts as this much further from that rating.
const SAME_THEME_DISTANCE: u32 = 160;

/// A puzzle is no near twin of any of this many last ones.
const RECENT: usize = 10;

/// Near twins differ in at most this share of their walls.
const TWIN_DIVISOR: usize = 4;

/// What decides a person's next puzzle.
#[derive(Clone, Debug, Default)]
pub struct Training {
    /// The person's rating from puzzles.
    pub rating: u32,
    /// The puzzles that they have had, in order. None comes again before all have come.
    pub seen: Vec<PuzzleId>,
    /// The theme that they have chosen. Without one, themes alternate.
    pub theme: Option<Theme>,
}

impl Training {
    /// Draws a puzzle near the rating that is unlike the last ones. A seed gives the same one.
    #[expect(clippy::missing_panics_doc, reason = "every theme has puzzles")]
    pub fn next(&self, seed: u64) -> &'static Puzzle {
        let recent: Vec<_> =
            self.seen.iter().rev().filter_map(|&id| find(id)).take(RECENT).collect();
        let last_theme = recent.first().map(|last| last.theme());
        let seen: HashSet<_> = self.seen.iter().collect();

        let mut random = Random::new(seed);
        let mut puzzles: Vec<_> = all().iter().collect();
        puzzles.retain(|puzzle| self.theme.is_none_or(|theme| theme == puzzle.theme()));
        // Many have the same rating, and each of those should get its turn.
        random.shuffle(&mut puzzles);
        let is_stale = |puzzle: &Puzzle| {
            let is_twin = recent.iter().any(|it| are_twins(&it.position, &puzzle.position));
            (is_twin, seen.contains(&puzzle.id))
        };
        let distance = |puzzle: &Puzzle| {
            let monotony = SAME_THEME_DISTANCE * u32::from(Some(puzzle.theme()) == last_theme);
            puzzle.rating.abs_diff(self.rating) + monotony
        };
        puzzles.sort_by_cached_key(|puzzle| (is_stale(puzzle), distance(puzzle)));
        puzzles.truncate(NEAREST);
        let (freshest, nearest) = (is_stale(puzzles[0]), distance(puzzles[0]));
        puzzles
            .retain(|puzzle| is_stale(puzzle) == freshest && distance(puzzle) <= nearest + SPREAD);
        random.pick(puzzles).expect("there are puzzles")
    }
}

/// Whether the two have much the same walls, as puzzles from one game do.
fn are_twins(first: &Position, second: &Position) -> bool {
    let (first, second) = (first.walls(), second.walls());
    let most = first.len().max(second.len());
    TWIN_DIVISOR * (most - (first & second).len()) <= most
}
