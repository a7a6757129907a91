//! The puzzles that come with the crate, and their file.

use std::sync::LazyLock;

use crate::{Puzzle, PuzzleId, Theme};

/// A line for each puzzle, with tabs between its id, rating, position, solution and [`PROVED`].
const FILE: &str = include_str!("../puzzles.tsv");

/// The last field of a puzzle that is proved. The others lack it.
const PROVED: &str = "proved";

/// Every puzzle, in the order of their ids.
pub fn all() -> &'static [Puzzle] {
    static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        FILE.lines().map(|line| read_line(line).expect("puzzles.tsv is well formed")).collect()
    });
    &ALL
}

/// The puzzle with that id, if there is one.
pub fn find(id: PuzzleId) -> Option<&'static Puzzle> {
    all().binary_search_by_key(&id, Puzzle::id).ok().map(|index| &all()[index])
}

fn read_line(line: &str) -> Option<Puzzle> {
    let mut fields = line.split('\t');
    let (id, rating) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let position = fields.next()?.parse().ok()?;
    let moves = fields.next()?.split(' ').map(|mv| mv.parse().ok());
    let solution: Vec<_> = moves.collect::<Option<_>>()?;
    let (theme, is_proved) = (Theme::of(&position, &solution), fields.next() == Some(PROVED));
    Some(Puzzle { id, position, solution, rating, is_proved, theme })
}

pub(crate) fn write_line(puzzle: &Puzzle) -> String {
    let Puzzle { id, position, solution, rating, is_proved, .. } = puzzle;
    let moves: Vec<_> = solution.iter().map(ToString::to_string).collect();
    let proof = if *is_proved { format!("\t{PROVED}") } else { String::new() };
    format!("{id}\t{rating}\t{position}\t{}{proof}\n", moves.join(" "))
}
