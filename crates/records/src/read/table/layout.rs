//! Finds the columns of a table's moves, and whether a row is a game or a round.

use super::columns::{Column, SAMPLED_COLUMNS};
use super::header::{find_header, has_known_name};
use super::rows::{CellKind, Row};
use crate::read::ReadOptions;
use crate::read::error::{ReadError, Reason};
use crate::read::fields::{Role, has_word, words_of_name};
use crate::read::game::{Draft, Header, Tag, Token, Words, as_position, is_tag_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// A game to a row, all in one cell. If several cells have moves, one of them is the game.
    GameInCell,
    /// A game to a row, over many cells.
    GameOverCells,
    /// A round or a ply to a row.
    Rounds,
}

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) shape: Shape,
    /// The header's line, and its cells.
    pub(super) header: Option<(u64, Vec<String>)>,
    /// The name of each column. Without a header only those of results and positions have one.
    pub(super) names: Vec<String>,
    /// The columns of moves, in the order of play.
    pub(super) moves: Vec<usize>,
    /// In a table of rounds, the columns that number the rounds and that tell the games apart.
    pub(super) number: Option<usize>,
    pub(super) game: Option<usize>,
}

impl Layout {
    /// The layout of those first rows, unless they are only moves with delimiters in between, or
    /// other free text. Remarks after semicolons are a sign of that.
    pub(super) fn find(sample: &[Row], has_remarks: bool, options: ReadOptions) -> Option<Self> {
        let first = sample.iter().position(is_data)?;
        let rows: Vec<_> = sample.iter().filter(|row| is_data(row)).collect();
        let undivided = rows.iter().filter(|row| row.cells.len() == 1).count();
        if sample.iter().any(is_free_text) || 2 * undivided >= rows.len() {
            return None;
        }
        let header = find_header(&sample[..first], &sample[first]);
        let columns = Column::all(header, &rows);
        let mut layout = Self {
            shape: Shape::GameInCell,
            header: header.map(|row| (row.line, row.cells.clone())),
            names: names(&columns),
            moves: move_columns(&columns),
            number: None,
            game: None,
        };
        if has_numbered_names(&columns, &layout.moves) {
            layout.widen(&columns);
        }
        layout.find_key_columns(&columns, &rows);
        layout.shape = layout.find_shape(&columns, &rows, options);
        let is_table = if layout.moves.is_empty() {
            columns.iter().any(|column| column.has_only(CellKind::Position))
        } else if header.is_some_and(has_known_name) || has_numbered_names(&columns, &layout.moves)
        {
            // A row of one cell, where the moves stand further right, is a line of free text.
            undivided == 0 || layout.moves.contains(&0)
        } else {
            !has_remarks && layout.has_fields(&columns, &rows)
        };
        if !is_table || layout.has_numbers_among_moves(&columns) {
            return None;
        }
        match layout.shape {
            Shape::GameInCell => {}
            Shape::GameOverCells => layout.widen(&columns),
            Shape::Rounds => layout.order_rounds(&rows, options),
        }
        Some(layout)
    }

    /// Finds the columns that number the rounds and that tell the games apart.
    fn find_key_columns(&mut self, columns: &[Column], rows: &[&Row]) {
        let others = || (0..columns.len()).filter(|index| !self.moves.contains(index));
        // Away from the left edge, a column has to count most of the rows to be their numbers.
        let fitness = |&index: &usize| {
            let increments = columns[index].increments()?;
            let names_games = columns[index].names_games();
            let is_first = columns[..index].iter().all(|column| column.filled() == 0);
            let is_clear = is_first && !names_games || 2 * increments + 2 >= rows.len();
            is_clear.then_some((!names_games, increments))
        };
        let number = others().rev().filter(|index| fitness(index).is_some()).max_by_key(fitness);
        // In rows of one ply each, a name that changes at once is the mover's.
        let is_game = |&index: &usize| {
            let lasts =
                rows.get(1).is_none_or(|row| ["", rows[0].cell(index)].contains(&row.cell(index)));
            columns[index].names_games() && (lasts || number.is_none() && self.moves.len() > 1)
        };
        self.game =
            others().filter(is_game).min_by_key(|&at| has_word(&columns[at].name, &["name"]));
        self.number = number.filter(|&index| Some(index) != self.game);
    }

    fn find_shape(&self, columns: &[Column], rows: &[&Row], options: ReadOptions) -> Shape {
        let has_lists = self.moves.iter().any(|&index| columns[index].has_lists());
        let is_round =
            |row: &&Row| self.words(row).is_ok_and(|w| w.move_count() <= options.players());
        let is_numbered = self.number.is_some_and(|index| !columns[index].names_games());
        let has_rounds = (1..=options.players()).contains(&self.moves.len())
            && (!has_lists || is_numbered && rows.iter().all(is_round));
        let is_spread =
            self.header.is_none() || !has_lists || has_numbered_names(columns, &self.moves);
        if has_rounds && !options.is_book {
            Shape::Rounds
        } else if self.moves.len() > 1 && is_spread {
            Shape::GameOverCells
        } else {
            Shape::GameInCell
        }
    }

    /// Whether the rows are lines such as `1,e2,e8,2,e3,e7`.
    fn has_numbers_among_moves(&self, columns: &[Column]) -> bool {
        let (Some(&left), Some(&right)) = (self.moves.iter().min(), self.moves.iter().max()) else {
            return false;
        };
        self.shape == Shape::GameOverCells && columns[left..right].iter().any(Column::has_numbers)
    }

    /// Whether other columns show a table where no header does, so that no typo or move is taken for
    /// a remark.
    fn has_fields(&self, columns: &[Column], rows: &[&Row]) -> bool {
        let others = || {
            let is_other =
                |&index: &usize| !self.moves.contains(&index) && columns[index].filled() > 0;
            (0..columns.len()).filter(is_other)
        };
        let hides_moves = |row: &&Row| {
            let has_moves =
                |at| row.kind(at) != CellKind::Position && row.words(at).move_count() > 0;
            others().any(has_moves) || self.moves.iter().any(|&at| row.cell(at).contains(" #"))
        };
        let is_regular = rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
        let has_numbered_pairs =
            self.number.is_some() && self.shape == Shape::Rounds && self.moves.len() > 1;
        let is_field = |index: usize| {
            let column = &columns[index];
            let is_left = self.moves.iter().all(|&at| index < at);
            if column.has_only(CellKind::Score) {
                is_left
            } else if is_left && (column.has_numbers() || column.filled() == 1) {
                self.header.is_some()
            } else {
                column.filled() > 1 || is_regular && has_numbered_pairs
            }
        };
        !rows.iter().any(hides_moves) && others().any(is_field)
    }

    /// Takes in the columns into which only longer games reach, and any with a lone typo.
    fn widen(&mut self, columns: &[Column]) {
        let left = self.moves.iter().copied().min().unwrap_or(0);
        let stem = words_of_name(&columns[left].name);
        let has_moves = |index: usize| {
            let column = &columns[index];
            let is_lone_text = column.filled() < 2 && !column.has_only(CellKind::Score);
            let is_spacer = column.filled() == 0 && self.moves.iter().any(|&other| other > index);
            let is_alike = if column.name.is_empty() {
                self.shape == Shape::GameOverCells && index > left && is_lone_text
            } else {
                words_of_name(&column.name) == stem
            };
            self.moves.contains(&index) || is_alike && !is_spacer
        };
        self.moves = (0..columns.len()).filter(|&index| has_moves(index)).collect();
        sort_by_names(columns, &mut self.moves);
    }

    /// Of two columns, puts the opener's first where the table shows that it stands second: it is
    /// the only one filled in the last row, or the whole table runs from right to left.
    fn order_rounds(&mut self, rows: &[&Row], options: ReadOptions) {
        let [first, second] = self.moves[..] else { return };
        let has_move = |row: &&Row, column| matches!(row.kind(column), CellKind::Moves(_));
        let only = |one, other| rows.iter().any(|row| has_move(row, one) && !has_move(row, other));
        let starts_late = !has_move(&rows[0], first);
        if starts_late || only(first, second) {
            return;
        }
        let opens_as_usual = |columns: [usize; 2]| {
            let cells = rows.iter().take(2).flat_map(|row| columns.map(|column| row.cell(column)));
            let words = Words::of(&cells.collect::<Vec<_>>().join(" "), 1);
            let record = Draft::of_words(Header::default(), &words, 1, options).finish();
            record.is_ok_and(|record| record.game().start().turn() == options.setup.first())
        };
        let is_mirrored = first < second && self.number.is_some_and(|number| number > second);
        if only(second, first)
            || is_mirrored && !opens_as_usual([first, second]) && opens_as_usual([second, first])
        {
            self.moves.reverse();
        }
    }

    /// Whether a row is the header, or repeats its names for the moves under another title.
    pub(super) fn is_header(&self, row: &Row) -> bool {
        let Some((_, cells)) = &self.header else { return false };
        let is_repeated = |column| cells.get(column).is_some_and(|name| name == row.cell(column));
        let mut moves = row.filled().filter(|column| self.moves.contains(column)).peekable();
        *cells == row.cells || moves.peek().is_some() && moves.all(is_repeated)
    }

    /// The words of the row's cells of moves, and of any moves beyond the last column.
    pub(super) fn words(&self, row: &Row) -> Result<Words, ReadError> {
        let mut words = Words::default();
        let mut has_hole = false;
        for column in self.moves.iter().copied().chain(self.overflow(row)) {
            let before = words.tokens.len();
            words.add_cell(row.cell(column), row.line);
            if has_hole && words.tokens[before..].iter().any(Token::is_move) {
                return Err(Reason::EmptyCell.on_line(row.line));
            }
            has_hole |= before > 0 && words.tokens.len() == before;
        }
        Ok(words)
    }

    /// The cells beyond the last column that go on with the moves.
    pub(super) fn overflow(&self, row: &Row) -> impl Iterator<Item = usize> {
        let beyond = self.names.len()..row.cells.len();
        beyond.filter(|&column| self.shape == Shape::GameOverCells || row.words(column).are_moves())
    }

    /// The row's other cells, with the names of their columns.
    pub(super) fn fields(&self, row: &Row) -> impl Iterator<Item = Tag> {
        let columns = row
            .filled()
            .filter(|column| *column < self.names.len() && !self.moves.contains(column));
        columns.map(|column| Tag::new(row.line, &self.names[column], row.cell(column)))
    }
}

fn is_data(row: &Row) -> bool {
    let mut kinds = row.filled().take(SAMPLED_COLUMNS).map(|column| row.kind(column));
    kinds.any(|kind| matches!(kind, CellKind::Moves(_) | CellKind::Position))
}

/// Whether a row is a tag, a position on its own line, or a comment that a delimiter has cut in two.
fn is_free_text(row: &Row) -> bool {
    let is_cut = |cell: &String| cell.contains('}') && !cell.contains('{');
    match &row.cells[..] {
        [only] if as_position(only).is_some() => true,
        cells => is_tag_line(row.cell(0)) && !is_data(row) || cells.iter().any(is_cut),
    }
}

/// The columns' names. Where none is called the result, one that has only results is.
fn names(columns: &[Column]) -> Vec<String> {
    let has_result = columns.iter().any(|column| column.name.eq_ignore_ascii_case("result"));
    let name = |column: &Column| {
        if !has_result && column.has_only(CellKind::Score) {
            "Result".to_owned()
        } else if column.name.is_empty() && column.has_only(CellKind::Position) {
            "Position".to_owned()
        } else {
            column.name.clone()
        }
    };
    columns.iter().map(name).collect()
}

/// The columns of moves, without those of an engine's advice, of squares or of remarks.
fn move_columns(columns: &[Column]) -> Vec<usize> {
    let mut moves: Vec<_> =
        (0..columns.len()).filter(|&index| columns[index].has_moves()).collect();
    let mut prefer = |is_better: &dyn Fn(&Column) -> bool| {
        if moves.iter().any(|&index| is_better(&columns[index])) {
            moves.retain(|&index| is_better(&columns[index]));
        }
    };
    prefer(&|column| column.role() != Role::Unrelated);
    if columns.iter().any(|column| column.name.eq_ignore_ascii_case("ply")) {
        prefer(&|column| column.name.eq_ignore_ascii_case("move"));
    }
    // Beside a named column of whole games, a single square is a name or a code.
    if columns.iter().any(|column| column.has_lists() && !column.name.is_empty()) {
        prefer(&|column| column.has_lists() || column.numbered_name().is_some());
    }
    sort_by_names(columns, &mut moves);
    moves
}

/// Whether those columns have one name and a number each, as `p1` and `p2` have.
fn has_numbered_names(columns: &[Column], moves: &[usize]) -> bool {
    let names: Option<Vec<_>> = moves.iter().map(|&index| columns[index].numbered_name()).collect();
    names.is_some_and(|names| {
        names.len() > 1
            && names.iter().all(|(stem, number)| *stem == names[0].0 && *number <= names.len())
    })
}

fn sort_by_names(columns: &[Column], moves: &mut [usize]) {
    if has_numbered_names(columns, moves) {
        moves.sort_by_key(|&index| columns[index].numbered_name());
    }
}
