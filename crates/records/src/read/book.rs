use std::io::Read;

use super::error::{ReadError, Reason};
use super::{ReadOptions, Reader};
use crate::{Notation, Record};

pub(super) const MAX_OPENINGS: usize = 100_000;

/// Reads an opening book: on each line either moves or a position.
///
/// Moves, comments and titles may be written as in a record, and a record with tags may run over
/// several lines. Openings are too short to show how their walls are named, so they are modern
/// unless the options or a tag say otherwise.
///
/// ```
/// # use quoridor_records::{ReadOptions, read_book};
/// let text = "Reed: C6H, A6H\n1. e2 e8 2. d7v  # Sidewall\nd4 /  / e4 e6 / 9 10 / 2\n";
/// let book = read_book(text.as_bytes(), ReadOptions::new())?;
/// let lengths = book.iter().map(|opening| opening.game().moves().len());
/// assert_eq!(lengths.collect::<Vec<_>>(), [2, 3, 0]);
/// assert_eq!(book[2].line(), Some(3));
/// # Ok::<(), quoridor_records::ReadError>(())
/// ```
///
/// # Errors
/// At the first bad line, and if there is no opening or there are more than 100,000.
pub fn read_book(source: impl Read, options: ReadOptions) -> Result<Vec<Record>, ReadError> {
    let options = options.with_notation(options.notation.unwrap_or(Notation::Modern));
    let mut book = Vec::new();
    for record in Reader::book(source, options) {
        let record = record?;
        if book.len() == MAX_OPENINGS {
            return Err(Reason::LongBook.on(record.line().unwrap_or_default()));
        }
        book.push(record);
    }
    Ok(book)
}
