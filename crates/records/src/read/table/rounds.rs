//! A table with a round or a ply in each row.

use super::layout::Layout;
use super::rows::{CellKind, Row};
use crate::outcome::Outcome;
use crate::read::ReadOptions;
use crate::read::error::{ReadError, Reason};
use crate::read::fields::{self, has_word};
use crate::read::game::{Annotation, Draft, Header, Mark, Number, Tag, Token};
use crate::{Note, Record};

/// The game that the rows so far belong to.
#[derive(Debug)]
pub(super) struct Rounds {
    pub(super) draft: Draft,
    /// The cells that are the same in all of its rows, or filled only once.
    fields: Vec<Tag>,
    id: String,
    /// The numbers of its first and its last row.
    numbers: Option<(u32, u32)>,
}

impl Rounds {
    pub(super) fn new(
        row: &Row,
        layout: &Layout,
        title: Option<String>,
        options: ReadOptions,
    ) -> Self {
        let number = layout.number.map(|column| &layout.names[column]);
        let is_tag = |tag: &Tag| !is_comment(tag) && (Some(&tag.name) != number || is_result(tag));
        let fields: Vec<_> = layout.fields(row).filter(is_tag).collect();
        let mut draft = Draft::new(fields::header(&fields, title), row.line, options);
        draft.note = (!layout.moves.is_sorted()).then_some(Note::ColumnOrder);
        let id = layout.game.map_or("", |column| row.cell(column)).to_owned();
        Self { draft, fields, id, numbers: None }
    }

    /// Whether a row of moves starts the next game. An empty row or a title may lie in between.
    pub(super) fn ends_before(
        &self,
        row: &Row,
        layout: &Layout,
        after_gap: bool,
        options: ReadOptions,
    ) -> bool {
        let id = layout.game.map_or("", |column| row.cell(column));
        if !id.is_empty() && id != self.id || self.draft.has_outcome() {
            return true;
        }
        if let Some((number, (_, last))) = number_of(row, layout).zip(self.numbers) {
            let is_second_move = layout.moves.len() == 1 && self.draft.plies() < self.draft.players;
            let is_staggered = row.kind(layout.moves[0]) == CellKind::Empty;
            return number <= 1
                && (number < last || number == last && !is_second_move && !is_staggered);
        }
        let tokens = layout.words(row).unwrap_or_default().tokens;
        let cannot_go_on = !self.draft.has_error() && self.draft.reach(&tokens) < tokens.len();
        let opens_game = || {
            tokens.iter().any(Token::is_pawn_move)
                && Header::default().reach(&tokens, options) == tokens.len()
        };
        self.draft.is_over() || (after_gap || cannot_go_on) && opens_game()
    }

    pub(super) fn add(&mut self, row: &Row, layout: &Layout) {
        let Ok(words) = layout.words(row) else {
            return self.draft.fail(row.line, Reason::EmptyCell);
        };
        let has_moves = words.tokens.iter().any(|token| !token.is_outcome());
        if let Some(number) = number_of(row, layout).filter(|_| has_moves) {
            // A table may number its rows straight through all games.
            let first = self.numbers.map_or(number, |(first, _)| first);
            self.numbers = Some((first, number));
            let value = if first > 1 { number.saturating_sub(first - 1) } else { number };
            let starts_late =
                self.draft.plies() == 0 && row.kind(layout.moves[0]) == CellKind::Empty;
            let mark = if starts_late { Mark::Ellipsis } else { Mark::Bare };
            self.draft.add_number(Number { value, mark }, row.line);
        }
        self.draft.add_words(&words);
        let number = layout.number.map(|column| row.cell(column));
        for tag in layout.fields(row) {
            if Some(tag.value.as_str()) != number {
                self.add_field(tag);
            }
        }
    }

    fn add_field(&mut self, tag: Tag) {
        let known = self.fields.iter().position(|known| known.name == tag.name);
        if is_result(&tag) {
            self.fields.retain(|known| known.name != tag.name);
            self.fields.push(tag);
        } else if let Some(outcome) = Outcome::of_value(&tag.value).filter(|_| is_comment(&tag)) {
            self.draft.add_outcome(outcome, tag.line);
        } else if is_comment(&tag) {
            self.draft.annotate(Annotation::Comment(tag.value));
        } else if let Some(index) = known.filter(|&index| self.fields[index].value != tag.value) {
            self.fields.remove(index);
        }
    }

    pub(super) fn finish(mut self) -> Result<Record, ReadError> {
        self.draft.header = fields::header(&self.fields, self.draft.header.title);
        fields::with_first_and_winner(self.draft.finish()?, &self.fields)
    }
}

fn number_of(row: &Row, layout: &Layout) -> Option<u32> {
    if let CellKind::Number(number) = row.kind(layout.number?) { Some(number) } else { None }
}

fn is_comment(tag: &Tag) -> bool {
    tag.name.is_empty() || fields::is_remark(&tag.name)
}

/// A result may stand in any row of its game, or in all of them.
fn is_result(tag: &Tag) -> bool {
    has_word(&tag.name, &["outcome", "result", "winner"])
}
