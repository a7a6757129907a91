//! Lines to rows of cells.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::read::fields::is_score;
use crate::read::game::{Number, Token, TokenKind, Words, as_position};
use crate::read::limits::{MAX_LINE_CHARS, MAX_ROW_LINES};
use crate::spelling::looks_like_move;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CellKind {
    Empty,
    Number(u32),
    Score,
    Position,
    /// That many moves, and no other word.
    Moves(usize),
    /// Moves with a typo among them, or a lone word that is shaped like a move.
    Typo,
    Text,
}

#[derive(Debug)]
pub(super) struct Row {
    pub(super) line: u64,
    /// The cells, trimmed. A line that is a comment has none.
    pub(super) cells: Vec<String>,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn kind(&self, column: usize) -> CellKind {
        let text = self.cell(column);
        let words = self.words(column);
        let others = || words.tokens.iter().filter_map(Token::word);
        match &words.tokens[..] {
            _ if as_position(text).is_some() => CellKind::Position,
            [] => CellKind::Empty,
            _ if !is_filled(text) => CellKind::Empty,
            [Token { kind: TokenKind::Number(Number { value, .. }), .. }] => {
                CellKind::Number(*value)
            }
            _ if text.len() < 16 && is_score(text) => CellKind::Score,
            _ if words.are_moves() && others().next().is_none() => {
                CellKind::Moves(words.move_count())
            }
            [first, ..] if words.are_moves() && first.word().is_none_or(looks_like_move) => {
                CellKind::Typo
            }
            _ if words.are_moves() && words.move_count() > 1 => CellKind::Typo,
            [_] if looks_like_move(text) => CellKind::Typo,
            _ => CellKind::Text,
        }
    }

    pub(super) fn words(&self, column: usize) -> Words {
        let mut words = Words::default();
        words.add_cell(self.cell(column), self.line);
        words
    }

    /// Whether the row starts with words and has only words and numbers, of which none starts a move
    /// or a result.
    pub(super) fn is_words(&self) -> bool {
        let is_text = |column| {
            let starts_game = |token: &Token| token.is_move() || token.is_outcome();
            self.kind(column) == CellKind::Text
                && !self
                    .words(column)
                    .tokens
                    .iter()
                    .find(|it| it.number().is_none())
                    .is_some_and(starts_game)
        };
        self.filled().next().is_some_and(is_text)
            && self.filled().all(|at| is_text(at) || matches!(self.kind(at), CellKind::Number(_)))
    }

    /// Takes a label such as `Game 2:` from before the first cell's number or moves.
    pub(super) fn take_label(&mut self) -> Option<String> {
        let (label, rest) = self.cell(0).split_once(": ")?;
        let is_label = label.starts_with(char::is_alphabetic)
            && !label.split(' ').any(looks_like_move)
            && !label.contains(['{', '(']);
        let words = Words::of(rest, self.line);
        if !is_label || !words.are_moves() && Number::parse(rest).is_none() {
            return None;
        }
        let label = label.to_owned();
        let rest = rest.trim().to_owned();
        self.cells[0] = rest;
        Some(label)
    }

    /// The columns whose cells have something in them.
    pub(super) fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&column| is_filled(self.cell(column)))
    }
}

/// Whether a cell has something in it. Dashes and other lone marks stand for an empty cell.
fn is_filled(cell: &str) -> bool {
    cell.contains(|c: char| c.is_alphanumeric() || "*#{".contains(c))
}

/// Splits rows at one delimiter.
#[derive(Debug)]
pub(super) struct Splitter {
    csv: csv_core::Reader,
    delimiter: char,
}

impl Splitter {
    pub(super) fn new(delimiter: u8) -> Self {
        Self { csv: ReaderBuilder::new().delimiter(delimiter).build(), delimiter: delimiter.into() }
    }

    /// The cells of the row that starts on the first of the lines, and how many lines it takes. It
    /// gives none if a quote is left open; the lines after the first are then other rows.
    pub(super) fn split(
        &mut self,
        mut line_at: impl FnMut(usize) -> Option<String>,
    ) -> Option<(Vec<String>, usize)> {
        self.csv.reset();
        let mut cells = Vec::new();
        let mut cell = Vec::new();
        let mut quotes = 0;
        let mut chars = 0;
        for index in 0..MAX_ROW_LINES {
            let line = line_at(index)?;
            if chars > MAX_LINE_CHARS {
                return None;
            }
            if index == 0 && self.is_no_row(&line) {
                return Some((Vec::new(), 1));
            }
            quotes += line.matches('"').count();
            chars += line.chars().count();
            // People put a space after a delimiter, which would hide the quote that follows.
            let delimiter = self.delimiter;
            let line = line.replace(&format!("{delimiter} \""), &format!("{delimiter}\"")) + "\n";
            if self.read(line.as_bytes(), &mut cell, &mut cells) {
                // With an odd count, a quote of a later row has closed one that was left open.
                return (index == 0 || quotes % 2 == 0).then_some((cells, index + 1));
            }
        }
        None
    }

    /// Whether a line is empty or a comment. `#` may also name the column of numbers.
    fn is_no_row(&self, line: &str) -> bool {
        let line = line.trim_start_matches([' ', '\u{feff}']);
        if let Some(rest) = line.strip_prefix('#') {
            let is_cell = rest.trim_start_matches(' ').starts_with(self.delimiter);
            return !is_cell && !rest.starts_with(|c: char| c.is_ascii_digit());
        }
        // A position without walls starts with two slashes too.
        let is_comment = line.starts_with("//") && line.matches('/').count() < 4
            || line.starts_with('{') && line.find('}') == Some(line.trim_end().len() - 1);
        line.is_empty() || is_comment || line.starts_with("sep=")
    }

    /// Reads cells from a line, and says whether that ended the row.
    fn read(&mut self, mut input: &[u8], cell: &mut Vec<u8>, cells: &mut Vec<String>) -> bool {
        let mut output = [0; 256];
        while !input.is_empty() {
            let (result, used, written) = self.csv.read_field(input, &mut output);
            input = &input[used..];
            cell.extend_from_slice(&output[..written]);
            if let ReadFieldResult::Field { record_end } = result {
                cells.push(String::from_utf8_lossy(cell).trim().to_owned());
                cell.clear();
                if record_end {
                    return true;
                }
            }
        }
        false
    }
}
