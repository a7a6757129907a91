//! The puzzles that come with the crate, and their file.

use std::sync::LazyLock;

use quoridor_bot_api::Random;

use crate::{Puzzle, PuzzleId};

/// A line for each puzzle, with tabs between its id, rating, position and solution.
const FILE: &str = include_str!("../puzzles.tsv");

/// A puzzle is drawn from this many of those nearest to the rating asked for.
const NEAREST: usize = 30;

/// Every puzzle, in the order of their ids.
pub fn all() -> &'static [Puzzle] {
    static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        FILE.lines().map(|line| read_line(line).expect("puzzles.tsv is well formed")).collect()
    });
    &ALL
}

/// The puzzle with that id, if there is one.
pub fn find(id: PuzzleId) -> Option<&'static Puzzle> {
    all().iter().find(|puzzle| puzzle.id == id)
}

/// Draws a puzzle whose rating is near `rating`. The same arguments give the same puzzle.
///
/// Puzzles for which `was_tried` is true are left out, unless that is all of them.
#[expect(clippy::missing_panics_doc, reason = "there are puzzles")]
pub fn near(rating: u32, seed: u64, was_tried: impl Fn(PuzzleId) -> bool) -> &'static Puzzle {
    let mut puzzles: Vec<_> = all().iter().filter(|puzzle| !was_tried(puzzle.id)).collect();
    if puzzles.is_empty() {
        puzzles.extend(all());
    }
    let mut random = Random::new(seed);
    // Many have the same rating, and each of those should get its turn.
    random.shuffle(&mut puzzles);
    puzzles.sort_by_key(|puzzle| puzzle.rating.abs_diff(rating));
    puzzles.truncate(NEAREST);
    random.pick(puzzles).expect("there are puzzles")
}

fn read_line(line: &str) -> Option<Puzzle> {
    let mut fields = line.split('\t');
    Some(Puzzle {
        id: fields.next()?.parse().ok()?,
        rating: fields.next()?.parse().ok()?,
        position: fields.next()?.parse().ok()?,
        solution: fields.next()?.split(' ').map(|mv| mv.parse().ok()).collect::<Option<_>>()?,
    })
}

pub(crate) fn write_line(puzzle: &Puzzle) -> String {
    let Puzzle { id, position, solution, rating } = puzzle;
    let moves: Vec<_> = solution.iter().map(ToString::to_string).collect();
    format!("{id}\t{rating}\t{position}\t{}\n", moves.join(" "))
}
