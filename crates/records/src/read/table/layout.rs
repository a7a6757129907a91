//! Finds the columns of a table's moves, and whether a row is a game or a round.

use quoridor_rules::Player;

use super::columns::{Column, SAMPLED_COLUMNS};
use super::header::{find_header, has_known_name};
use super::rows::{CellKind, Row};
use crate::read::ReadOptions;
use crate::read::error::{ReadError, Reason};
use crate::read::fields::{Role, words_of_name};
use crate::read::game::{Draft, Header, Tag, Token, Words, as_position, is_tag_line};

/// How many rows are played to see whether they are one game, and in which order.
const TRIED_ROWS: usize = 4;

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
    /// The first cell of each title above the first game. Such a title may stand above every game.
    pub(super) titles: Vec<String>,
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
    /// other free text.
    pub(super) fn find(sample: &[Row], has_remarks: bool, options: ReadOptions) -> Option<Self> {
        let first = sample.iter().position(is_data)?;
        if sample.iter().any(is_free_text) {
            return None;
        }
        let header = find_header(&sample[..first], &sample[first]);
        if has_remarks && !header.is_some_and(has_known_name) {
            return None;
        }

        let rows: Vec<_> = sample.iter().filter(|row| is_data(row)).collect();
        if 2 * rows.iter().filter(|row| row.cells.len() == 1).count() >= rows.len() {
            return None;
        }
        let columns = Column::all(header, &rows);
        let titles =
            sample[..first].iter().filter(|row| header.is_none_or(|header| row.line < header.line));
        let mut layout = Self {
            shape: Shape::GameInCell,
            header: header.map(|row| (row.line, row.cells.clone())),
            titles: titles
                .filter_map(|row| Some(row.cell(row.filled().next()?).to_owned()))
                .collect(),
            names: names(&columns),
            moves: move_columns(&columns),
            number: None,
            game: None,
        };
        layout.find_shape(&columns, &rows, options);
        if !layout.is_table(&columns, &rows, header.is_some_and(has_known_name)) {
            return None;
        }
        match layout.shape {
            Shape::GameInCell => {}
            Shape::GameOverCells => layout.widen(&columns),
            Shape::Rounds => layout.order_rounds(&rows, options),
        }
        Some(layout)
    }

    /// Finds the columns that number the rounds and that tell the games apart. Says whether some
    /// column gives the first two rows different names, which suggests a game to a row.
    fn find_key_columns(&mut self, columns: &[Column], rows: &[&Row]) -> bool {
        let others = || (0..columns.len()).filter(|index| !self.moves.contains(index));
        // Away from the left edge, a column has to count most of the rows to be their numbers.
        let fitness = |index: usize| {
            let increments = columns[index].increments()?;
            let names_games = columns[index].names_games();
            let is_first = columns[..index].iter().all(|column| column.filled() == 0);
            let is_clear = is_first && !names_games || 2 * increments + 2 >= rows.len();
            is_clear.then_some((!names_games, increments))
        };
        let numbering = others().rev().filter(|&index| fitness(index).is_some());
        let number = numbering.max_by_key(|&index| fitness(index));
        let naming = others().filter(|&index| columns[index].names_games());
        let (shared, distinct): (Vec<_>, Vec<_>) = naming.partition(|&index| {
            rows.get(1).is_none_or(|row| ["", rows[0].cell(index)].contains(&row.cell(index)))
        });
        self.game =
            shared.into_iter().min_by_key(|&index| columns[index].is_named(&["name", "opening"]));
        self.number = number.filter(|&index| Some(index) != self.game);
        !distinct.is_empty()
    }

    /// Decides whether a row is a round, a game in one cell, or a game over many.
    fn find_shape(&mut self, columns: &[Column], rows: &[&Row], options: ReadOptions) {
        let has_lists = self.moves.iter().any(|&index| columns[index].has_lists());
        let names_each_row = self.find_key_columns(columns, rows);

        let is_short =
            |row: &&Row| self.words(row).is_ok_and(|w| w.move_count() <= options.players());
        let tried = self.first_rounds(rows);
        let are_games = || {
            tried.len() > 1
                && tried.iter().all(|&row| self.opener(&[row], options).is_some())
                && (names_each_row || self.opener(unbroken(tried), options).is_none())
        };
        let is_numbered = self.number.is_some() && !names_each_row;
        let has_rounds = (1..=options.players()).contains(&self.moves.len())
            && (!has_lists || is_numbered && rows.iter().all(is_short));
        let is_spread =
            self.header.is_none() || !has_lists || has_numbered_names(columns, &self.moves);
        self.shape = if has_rounds && !options.is_book && !are_games() {
            Shape::Rounds
        } else if self.moves.len() > 1 && is_spread {
            Shape::GameOverCells
        } else {
            Shape::GameInCell
        };
    }

    /// Whether there is enough to show a table, so that no typo or move is taken for a remark.
    fn is_table(&self, columns: &[Column], rows: &[&Row], has_known_header: bool) -> bool {
        let others = || {
            (0..columns.len())
                .filter(|index| !self.moves.contains(index) && columns[*index].filled() > 0)
        };
        let (Some(&left), Some(&right)) = (self.moves.iter().min(), self.moves.iter().max()) else {
            return columns.iter().any(|column| column.has_only(CellKind::Position));
        };
        let has_numbers =
            |index: usize| columns[index].count(|cell| matches!(cell, CellKind::Number(_))) > 0;
        if self.shape == Shape::GameOverCells && (left..right).any(has_numbers) {
            return false;
        }
        if has_known_header || has_numbered_names(columns, &self.moves) {
            // A row of another width with moves elsewhere is a line of free text under the table.
            let width = self.header.as_ref().map_or(0, |(_, cells)| cells.len());
            return !rows.iter().any(|row| row.cells.len() == 1 && width > 1 && left > 0);
        }
        let is_position = |index: usize| columns[index].has_only(CellKind::Position);
        let hides_moves = |row: &&Row| {
            others().any(|index| !is_position(index) && row.words(index).move_count() > 0)
                || self.moves.iter().any(|&index| row.cell(index).contains(" #"))
        };
        let is_regular = rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
        let is_clear = |index: usize| match &columns[index] {
            column if column.has_only(CellKind::Score) => index < left,
            _ if has_numbers(index) && index < left => self.header.is_some(),
            column => {
                column.filled() > 1
                    || self.header.is_some() && is_regular && index < left
                    || is_regular
                        && self.number.is_some()
                        && self.moves.len() > 1
                        && self.shape == Shape::Rounds
            }
        };
        !rows.iter().any(hides_moves) && others().any(is_clear)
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
                index > left && is_lone_text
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
        let is_mirrored = first < second && self.number.is_some_and(|number| number > second);
        if starts_late || only(first, second) {
            return;
        }
        let usual = Some(options.setup.first());
        let tried = self.first_rounds(rows);
        let opens_as_usual = self.opener(tried, options) == usual;
        self.moves.reverse();
        if !only(second, first)
            && (!is_mirrored || opens_as_usual || self.opener(tried, options) != usual)
        {
            self.moves.reverse();
        }
    }

    /// The first few rows, up to where their numbers start again.
    fn first_rounds<'a>(&self, rows: &'a [&'a Row]) -> &'a [&'a Row] {
        let starts_again =
            |row: &Row| self.number.is_some_and(|at| row.cell(at) == rows[0].cell(at));
        let more = rows.iter().take(TRIED_ROWS).skip(1).take_while(|row| !starts_again(row));
        &rows[..=more.count()]
    }

    /// Who opens if those rows are one game, and it is legal.
    fn opener(&self, rows: &[&Row], options: ReadOptions) -> Option<Player> {
        let mut draft = Draft::new(Header::default(), 1, options);
        for row in rows {
            draft.add_words(&self.words(row).ok()?);
        }
        Some(draft.finish().ok()?.game().start().turn())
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

/// The first of those rows, up to an empty line, a title or a result between them.
fn unbroken<'a>(rows: &'a [&'a Row]) -> &'a [&'a Row] {
    rows.chunk_by(|row, next| next.line == row.line + 1).next().unwrap_or_default()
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
