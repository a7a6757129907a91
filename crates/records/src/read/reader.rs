use std::io::Read;

use super::ReadOptions;
use super::error::{ReadError, Reason};
use super::format::FormatReader;
use super::lines::Lines;
use crate::Record;

/// The games in free text, a table or JSON, one at a time, in memory that does not grow with their
/// number.
///
/// The first lines show the format. The text may be UTF-8, UTF-16 with its byte-order mark, or in a
/// code page of Windows. Each bad game gives one error in its place, and reading goes on with the
/// next. It ends early, with an error, only if the source fails, is not text, or has a line or a JSON
/// document that is too large. A text without any game gives one error, so there is always a first
/// item.
///
/// ```
/// # use quoridor_records::{ReadOptions, Reader};
/// let text = "1. e2 e8 2. he3";
/// let table = "no,p1,p2\n1,e2,e8\n2,e3h,";
/// let json = r#"{"site": "club", "moves": ["e2", "e8", "e3h"]}"#;
/// for source in [text, table, json] {
///     let games: Result<Vec<_>, _> = Reader::new(source.as_bytes(), ReadOptions::new()).collect();
///     assert_eq!(games?[0].movetext(), "1. e2 e8 2. e3h *");
/// }
/// # Ok::<(), quoridor_records::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    /// The source, until the first game is asked for.
    unread: Option<R>,
    options: ReadOptions,
    format: Option<FormatReader<R>>,
}

impl<R: Read> Reader<R> {
    /// A reader of those bytes, which it buffers.
    pub fn new(source: R, options: ReadOptions) -> Self {
        Self { unread: Some(source), options, format: None }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(source) = self.unread.take() else { return self.format.as_mut()?.next() };
        let format = self.format.insert(FormatReader::detect(Lines::new(source), self.options));
        Some(format.next().unwrap_or(Err(Reason::Empty.on_line(1))))
    }
}
