//! What the first rows of a table show about each of its columns.

use super::rows::{CellKind, Row};
use crate::read::fields::{Role, has_word, words_of_name};

/// The most columns that are looked at to recognise a table. A game with a move in each cell may
/// have more.
pub(super) const SAMPLED_COLUMNS: usize = 512;

#[derive(Debug)]
pub(super) struct Column {
    /// From the header, or else empty.
    pub(super) name: String,
    /// Its cell in each sampled row that has moves or a position.
    pub(super) cells: Vec<CellKind>,
}

impl Column {
    pub(super) fn all(header: Option<&Row>, rows: &[&Row]) -> Vec<Self> {
        let width = rows.iter().chain(&header).map(|row| row.cells.len()).max().unwrap_or(0);
        let column = |index| Self {
            name: header.map_or("", |header| header.cell(index)).to_owned(),
            cells: rows.iter().map(|row| row.kind(index)).collect(),
        };
        (0..width.min(SAMPLED_COLUMNS)).map(column).collect()
    }

    pub(super) fn count(&self, is_counted: impl Fn(CellKind) -> bool) -> usize {
        self.cells.iter().filter(|&&cell| is_counted(cell)).count()
    }

    pub(super) fn filled(&self) -> usize {
        self.count(|cell| cell != CellKind::Empty)
    }

    /// Whether it is named as the column that tells one game from another.
    pub(super) fn names_games(&self) -> bool {
        has_word(&self.name, &["game", "id", "match", "name"])
    }

    /// Whether at least half of its cells are moves. Names such as `g1` and `g2` are none.
    pub(super) fn has_moves(&self) -> bool {
        let moves = self.count(|cell| matches!(cell, CellKind::Moves(_)));
        let typos = self.count(|cell| cell == CellKind::Typo);
        let texts = self.count(|cell| matches!(cell, CellKind::Text | CellKind::Number(_)));
        moves > 0 && moves + typos >= texts && (self.has_lists() || !self.names_games())
    }

    /// Whether any cell has several moves.
    pub(super) fn has_lists(&self) -> bool {
        self.count(|cell| matches!(cell, CellKind::Moves(2..))) > 0
    }

    pub(super) fn has_numbers(&self) -> bool {
        self.count(|cell| matches!(cell, CellKind::Number(_))) > 0
    }

    pub(super) fn has_only(&self, kind: CellKind) -> bool {
        self.filled() > 0 && self.count(|cell| cell == kind) == self.filled()
    }

    pub(super) fn role(&self) -> Role {
        Role::of(&self.name)
    }

    /// The name without its digits, and the number that those make: `p` and 2 for `P2`.
    pub(super) fn numbered_name(&self) -> Option<(Vec<String>, usize)> {
        let digits: String = self.name.matches(|c: char| c.is_ascii_digit()).collect();
        Some((words_of_name(&self.name), digits.parse().ok()?))
    }

    /// How often its number is one more than that of the row above, if it can number moves: it
    /// starts at 0 or 1, and goes down only to start again.
    pub(super) fn increments(&self) -> Option<usize> {
        let number = |cell: &CellKind| if let CellKind::Number(n) = cell { Some(*n) } else { None };
        let numbers: Vec<_> = self.cells.iter().filter_map(number).collect();
        let pairs = || numbers.iter().zip(&numbers[1..]);
        let can_number_moves = *numbers.first()? <= 1
            && numbers.len() * 2 > self.filled()
            && pairs().all(|(before, after)| after >= before || *after <= 1)
            && !has_word(&self.name, &["color", "colour", "player", "seat", "side", "winner"]);
        if !can_number_moves {
            return None;
        }
        Some(pairs().filter(|&(&before, &after)| after.wrapping_sub(before) == 1).count())
    }
}
