//! Tables, as spreadsheets and scripts write them.
//!
//! `rows` splits lines into cells. From the first rows, their `header` and their `columns`, `layout`
//! finds where the moves stand. A row is then a whole game, or one of its `rounds`.

mod columns;
mod header;
mod layout;
mod rounds;
mod rows;

use std::io::Read;

use self::layout::{Layout, Shape};
use self::rounds::Rounds;
use self::rows::{CellKind, Row, Splitter};
use super::ReadOptions;
use super::error::{ReadError, Reason};
use super::fields::{Fields, Role};
use super::game::Words;
use super::lines::Lines;
use crate::outcome::Outcome;
use crate::{Note, Record};

const DELIMITERS: [u8; 4] = *b"\t;,|";

#[derive(Debug)]
pub(super) struct TableReader {
    splitter: Splitter,
    layout: Layout,
    options: ReadOptions,
    /// The first title since the last row of moves.
    title: Option<String>,
    after_gap: bool,
    /// In a table of rounds, the game that is being read.
    game: Option<Rounds>,
}

impl TableReader {
    /// A reader, if these first lines are a table. The delimiter is one that shows a header.
    pub(super) fn recognise(sample: &str, options: ReadOptions) -> Option<Self> {
        let lines: Vec<_> = sample.lines().collect();
        let has_remarks =
            lines.iter().any(|line| line.contains(';') && Words::of(line, 0).has_remark);
        let with_delimiter = |delimiter| {
            let mut splitter = Splitter::new(delimiter);
            let layout = Layout::find(&sample_rows(&lines, &mut splitter), has_remarks, options)?;
            Some(Self { splitter, layout, options, title: None, after_gap: false, game: None })
        };
        let present = DELIMITERS.into_iter().filter(|&byte| sample.contains(char::from(byte)));
        present.filter_map(with_delimiter).min_by_key(|reader| reader.layout.header.is_none())
    }

    pub(super) fn next(
        &mut self,
        lines: &mut Lines<dyn Read + '_>,
    ) -> Option<Result<Record, ReadError>> {
        loop {
            let Some(first) = lines.next() else {
                // A game that may go on in what cannot be read is not given in part.
                let is_whole = |game: &Rounds| lines.failure.is_none() || game.draft.is_over();
                return self.game.take().filter(is_whole).map(Rounds::finish);
            };
            let line_at = |index: usize| match index {
                0 => Some(first.text.clone()),
                _ => {
                    lines.peek(index - 1).filter(|line| !line.is_cut).map(|line| line.text.clone())
                }
            };
            let game = match (self.splitter.split(line_at), &mut self.game) {
                (Some((cells, count)), _) => {
                    lines.skip(count - 1);
                    self.take(Row { line: first.number, cells })
                }
                (None, Some(game)) if !game.draft.is_over() => {
                    game.draft.fail(first.number, Reason::OpenQuote);
                    None
                }
                (None, _) => Some(Err(Reason::OpenQuote.on_line(first.number))),
            };
            if game.is_some() {
                return game;
            }
        }
    }

    /// Reads a row, and gives the game that this completes, if any.
    fn take(&mut self, mut row: Row) -> Option<Result<Record, ReadError>> {
        if (self.layout.moves.contains(&0) || self.layout.number == Some(0))
            && let Some(label) = row.take_label()
        {
            self.title.get_or_insert(label);
            self.after_gap = true;
        }
        let row = &row;
        if self.layout.is_header(row) || row.filled().next().is_none() {
            self.after_gap = true;
            return None;
        }
        if self.is_title(row) {
            let cells: Vec<_> = row.filled().map(|column| row.cell(column)).collect();
            self.title.get_or_insert(cells.join(" "));
            self.after_gap = true;
            return None;
        }
        match self.layout.shape {
            Shape::Rounds => self.take_round(row),
            Shape::GameInCell | Shape::GameOverCells => Some(self.read_game(row)),
        }
    }

    /// Whether a row is a title or a remark, and not a game or a round with something wrong.
    fn is_title(&self, row: &Row) -> bool {
        let layout = &self.layout;
        if layout.header.as_ref().is_some_and(|(line, _)| row.line < *line) {
            return true;
        }
        let Some(first) = row.filled().next().filter(|_| row.is_words()) else { return false };
        let is_alone = row.filled().count() == 1
            && (row.cell(first).contains(char::is_whitespace) || !layout.moves.contains(&first));
        let lacks_number = layout.number.is_some_and(|column| row.kind(column) == CellKind::Text);
        if is_alone || lacks_number {
            return true;
        }
        if layout.shape == Shape::Rounds {
            let is_apart = self.after_gap && row.cells.len() == 1;
            return is_apart || self.game.as_ref().is_none_or(|game| game.draft.is_over());
        }
        // A name and a value, such as `Name,Ann`, have no more than a word where a game should be.
        let is_word =
            |cell: &str| cell.chars().all(char::is_alphabetic) || cell.parse::<u32>().is_ok();
        row.filled().all(|column| column < 2)
            && layout.moves.iter().all(|&column| is_word(row.cell(column)))
    }

    fn take_round(&mut self, row: &Row) -> Option<Result<Record, ReadError>> {
        let layout = &self.layout;
        let is_move = |column| matches!(row.kind(column), CellKind::Moves(_));
        let is_result = |column| Outcome::of_value(row.cell(column)).is_some();
        let has_moves =
            row.filled().any(|column| layout.moves.contains(&column) && !is_result(column));
        let is_misplaced = !has_moves && row.filled().any(is_move);
        if !has_moves && !is_misplaced {
            let game = self.game.as_mut()?;
            for outcome in row.filled().filter_map(|column| Outcome::of_value(row.cell(column))) {
                game.draft.add_outcome(outcome, row.line);
            }
            return None;
        }
        let after_gap = std::mem::take(&mut self.after_gap);
        let ended =
            self.game.take_if(|game| game.ends_before(row, layout, after_gap, self.options));
        let title = self.title.take();
        let game = self.game.get_or_insert_with(|| Rounds::new(row, layout, title, self.options));
        let is_unmarked = !after_gap && layout.number.is_none() && layout.game.is_none();
        if is_unmarked && ended.as_ref().is_some_and(|ended| !ended.draft.is_over()) {
            game.draft.note = Some(Note::MayContinuePrevious);
        }
        if is_misplaced {
            game.draft.fail(row.line, Reason::WrongColumn);
        }
        game.add(row, layout);
        ended.map(Rounds::finish)
    }

    fn read_game(&mut self, row: &Row) -> Result<Record, ReadError> {
        let layout = &self.layout;
        let (unnamed, scalars): (Vec<_>, Vec<_>) =
            layout.fields(row).partition(|tag| tag.name.is_empty());
        let labels: Vec<_> = unnamed.iter().map(|tag| tag.value.as_str()).collect();
        let label = Some(labels.join(" ")).filter(|label| label.contains(char::is_alphabetic));
        let title = self.title.take().or(label);
        let mut fields = Fields { line: row.line, title, scalars, ..Fields::default() };

        if layout.shape == Shape::GameInCell && layout.moves.len() > 1 {
            for &column in &layout.moves {
                let name = &layout.names[column];
                fields.add_words(name, Role::of(name), row.cell(column), row.words(column));
            }
        } else if let Some(&column) = layout.moves.first() {
            fields.add_words(" ", Role::Game, row.cell(column), layout.words(row)?);
        }
        let is_move = |column| matches!(row.kind(column), CellKind::Moves(2..));
        if fields.candidates.is_empty() && !layout.moves.is_empty() && row.filled().any(is_move) {
            return Err(Reason::WrongColumn.on_line(row.line));
        }
        fields.read(self.options)
    }
}

/// The rows of the first lines, without any whose quote is left open.
fn sample_rows(lines: &[&str], splitter: &mut Splitter) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let row = splitter.split(|index| lines.get(at + index).map(|&line| line.to_owned()));
        let (cells, count) = row.unwrap_or((Vec::new(), 1));
        rows.push(Row { line: at as u64 + 1, cells });
        at += count;
    }
    rows
}
