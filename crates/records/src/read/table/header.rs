//! Finds the row that names a table's columns.

use super::rows::{CellKind, Row};
use crate::read::fields::Role;
use crate::read::game::Token;

/// The row above the first data that names its columns.
pub(super) fn find_header<'a>(above: &'a [Row], data: &Row) -> Option<&'a Row> {
    let width = data.filled().last().map_or(0, |last| last + 1);
    // A title fills only the first cell.
    let is_wide = |row: &&Row| row.cells.len() >= width && row.filled().any(|column| column > 0);
    let is_name = |row: &Row, column| {
        !matches!(row.kind(column), CellKind::Number(_) | CellKind::Score)
            && row.words(column).move_count() == 0
    };
    let rows =
        || above.iter().filter(is_wide).filter(|row| row.filled().all(|at| is_name(row, at)));
    let header = rows().rfind(|row| row.cells.iter().any(|cell| Role::of(cell) == Role::Game));
    let header = header.or_else(|| rows().next_back())?;
    if is_metadata(header, data) { None } else { Some(header) }
}

/// Whether a row is a key and its value, such as `Name,Ann`, above plain moves that need no header.
fn is_metadata(row: &Row, data: &Row) -> bool {
    let is_plain = |column| match data.kind(column) {
        CellKind::Number(_) => column == 0,
        CellKind::Text => data.words(column).tokens.first().is_some_and(Token::is_move),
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
