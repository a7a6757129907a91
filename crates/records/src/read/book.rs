use std::io::Read;

use super::error::{ReadError, Reason};
use super::{ReadOptions, Reader};
use crate::{Notation, Record};

pub(super) const MAX_OPENINGS: usize = 100_000;
pub(super) const MAX_BOOK_BYTES: u64 = 8 << 20;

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
/// At the first bad line, and if there is no opening. Also for more than 100,000 openings, or more
/// than 8 MiB.
pub fn read_book(source: impl Read, options: ReadOptions) -> Result<Vec<Record>, ReadError> {
    let options = options.with_notation(options.notation.unwrap_or(Notation::Modern));
    let mut bytes = Vec::new();
    let read = source.take(MAX_BOOK_BYTES + 1).read_to_end(&mut bytes);
    if read.map_err(|why| Reason::Io(why.to_string()).on(1))? as u64 > MAX_BOOK_BYTES {
        return Err(Reason::LargeBook.on(1));
    }
    let mut book = Vec::new();
    for record in Reader::book(bytes.as_slice(), options) {
        let record = record?;
        if book.len() == MAX_OPENINGS {
            return Err(Reason::LongBook.on(record.line().unwrap_or_default()));
        }
        book.push(record);
    }
    Ok(book)
}
