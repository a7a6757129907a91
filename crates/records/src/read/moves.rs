use quoridor_rules::{Game, Position};

use super::error::ReadError;
use super::game::{Draft, Words};
use crate::Record;

/// Reads the moves of one game from a known position, as they are typed on a command line.
///
/// They may have the spellings, numbers and separators of a record. Unlike in a record, nothing is
/// guessed: the position says who moves first, and walls have their modern names.
///
/// ```
/// # use quoridor_records::read_moves;
/// # use quoridor_rules::Position;
/// let start = Position::default();
/// assert_eq!(read_moves("1. e2,e8 2. hd3", &start)?.moves().len(), 3);
/// assert_eq!(read_moves("e8 e2", &start).unwrap_err().ply(), Some(1));
/// # Ok::<(), quoridor_records::ReadError>(())
/// ```
///
/// # Errors
/// At the first word that is not a legal move, and at a number that is out of step.
pub fn read_moves(text: &str, start: &Position) -> Result<Game, ReadError> {
    let mut draft = Draft::from_position(start);
    draft.add_words(&Words::of(text, 1));
    draft.finish().map(Record::into_game)
}
