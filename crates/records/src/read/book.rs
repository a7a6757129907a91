use std::io::{Cursor, Read};

use super::error::{ReadError, Reason};
use super::limits::{MAX_BOOK_BYTES, MAX_OPENINGS};
use super::{ReadOptions, Reader};
use crate::{Notation, Record};

/// Reads a book, one opening at a time: moves or a position on each line, in each row of a table,
/// or in each list or object of JSON.
///
/// Moves, comments and titles may be written as in a record, and a record with tags may run over
/// several lines. Openings are too short to show how their walls are named, so they are modern
/// unless the options or a tag say otherwise.
///
/// A book without an opening gives an error, and so does one of more than 100,000 openings or 8 MiB.
///
/// ```
/// # use quoridor_records::{ReadOptions, read_openings};
/// let text = "Reed: C6H, A6H\n1. e2 e8 2. d7v  # Sidewall\nd4 /  / e4 e6 / 9 10 / 2\n";
/// let book: Vec<_> = read_openings(text.as_bytes(), ReadOptions::new()).collect::<Result<_, _>>()?;
/// let lengths = book.iter().map(|opening| opening.game().moves().len());
/// assert_eq!(lengths.collect::<Vec<_>>(), [2, 3, 0]);
/// assert_eq!(book[2].line(), Some(3));
/// # Ok::<(), quoridor_records::ReadError>(())
/// ```
pub fn read_openings(
    source: impl Read,
    options: ReadOptions,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let notation = options.notation.unwrap_or(Notation::Modern);
    let options = ReadOptions { is_book: true, ..options.with_notation(notation) };
    let (reader, error) = match read_bytes(source) {
        Ok(bytes) => (Some(Reader::new(Cursor::new(bytes), options)), None),
        Err(reason) => (None, Some(Err(reason.on_line(1)))),
    };
    let openings = reader.into_iter().flatten().take(MAX_OPENINGS + 1).enumerate();
    let openings = openings.map(|(index, opening)| match opening {
        Ok(opening) if index == MAX_OPENINGS => {
            Err(Reason::LongBook.on_line(opening.line().unwrap_or(1)))
        }
        Err(error) if index == MAX_OPENINGS => Err(Reason::LongBook.on_line(error.line())),
        _ => opening,
    });
    error.into_iter().chain(openings)
}

fn read_bytes(source: impl Read) -> Result<Vec<u8>, Reason> {
    let mut bytes = Vec::new();
    let read = source.take(MAX_BOOK_BYTES as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|why| Reason::Io(why.to_string()))? > MAX_BOOK_BYTES {
        return Err(Reason::LargeBook);
    }
    Ok(bytes)
}
