//! Finds the row that names a table's columns.

use super::rows::{CellKind, Row};
use crate::read::fields::Role;

/// The row above the first data that names its columns.
pub(super) fn find_header<'a>(above: &'a [Row], data: &Row) -> Option<&'a Row> {
    let width = data.filled().last().map_or(0, |last| last + 1);
    // A title fills only the first cell.
    let rows = || {
        above.iter().filter(|row| row.cells.len() >= width && row.filled().any(|column| column > 0))
    };
    let is_words = |row: &&Row| {
        row.filled()
            .all(|column| !matches!(row.kind(column), CellKind::Number(_) | CellKind::Score))
    };
    let names_moves = |row: &&Row| row.cells.iter().any(|cell| Role::of(cell) == Role::Game);
    // The likeliest header names the moves. The next best has only words, or some known name.
    let header = rows().filter(is_words).rfind(names_moves);
    let header = header.or_else(|| rows().rfind(is_words));
    let header = header.or_else(|| rows().rfind(|row| has_known_name(row)))?;
    if is_metadata(header, data) { None } else { Some(header) }
}

/// Whether a row is a key and its value, such as `Name,Ann`, above plain moves that need no header.
fn is_metadata(row: &Row, data: &Row) -> bool {
    let is_plain = |column| match data.kind(column) {
        CellKind::Number(_) => column == 0,
        kind => kind == CellKind::Moves(1),
    };
    let key = row.cell(0);
    let value = row.cell(1);
    row.filled().eq([0, 1])
        && data.filled().all(is_plain)
        && !key.contains(char::is_numeric)
        && !is_known_name(value)
        && Role::of(value) != Role::Unrelated
}

pub(super) fn has_known_name(row: &Row) -> bool {
    row.cells.iter().any(|cell| is_known_name(cell))
}

fn is_known_name(cell: &str) -> bool {
    const NAMES: [&str; 10] =
        ["line", "move", "name", "no", "ply", "position", "remark", "result", "round", "turn"];
    let is_listed = NAMES.iter().any(|name| cell.trim_end_matches('.').eq_ignore_ascii_case(name));
    is_listed || cell == "#" || Role::of(cell) == Role::Game && !cell.contains(char::is_numeric)
}
