use std::io::Read;

use super::ReadOptions;
use super::error::{ReadError, Reason};
use super::json::JsonReader;
use super::lines::Lines;
use super::table::TableReader;
use super::text::TextReader;
use crate::Record;

const SAMPLE_LINES: usize = 200;
const SAMPLE_BYTES: usize = 64 << 10;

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
    lines: Lines<R>,
    options: ReadOptions,
    /// None until the first game is asked for.
    format: Option<Format>,
}

#[derive(Debug)]
enum Format {
    Json(Box<JsonReader>),
    Table(Box<TableReader>),
    Text(Box<TextReader>),
}

impl<R: Read> Reader<R> {
    /// A reader of those bytes, which it buffers.
    pub fn new(source: R, options: ReadOptions) -> Self {
        Self { lines: Lines::new(source), options, format: None }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        next_game(&mut self.lines, self.options, &mut self.format)
    }
}

/// This is not generic, so that the reading is compiled once, and not in each crate that reads.
fn next_game(
    lines: &mut Lines<dyn Read + '_>,
    options: ReadOptions,
    format: &mut Option<Format>,
) -> Option<Result<Record, ReadError>> {
    let is_first = format.is_none();
    let game = match format.get_or_insert_with(|| detect(&sample(lines), options)) {
        Format::Json(reader) => reader.next(lines),
        Format::Table(reader) => reader.next(lines),
        Format::Text(reader) => reader.next(lines),
    };
    // After the last game comes the error that ended the lines, if one did.
    let no_game = || is_first.then(|| Reason::Empty.on_line(1));
    game.or_else(|| lines.failure.take().or_else(no_game).map(Err))
}

/// What is neither JSON nor a table is free text.
fn detect(sample: &str, options: ReadOptions) -> Format {
    if let Some(reader) = JsonReader::recognise(sample, options) {
        Format::Json(Box::new(reader))
    } else if let Some(reader) = TableReader::recognise(sample, options) {
        Format::Table(Box::new(reader))
    } else {
        Format::Text(Box::new(TextReader::new(options)))
    }
}

/// The first lines, which stay to be read. A very long one is shortened.
fn sample(lines: &mut Lines<dyn Read + '_>) -> String {
    let mut sample = String::new();
    for index in 0..SAMPLE_LINES {
        let Some(line) = lines.peek(index) else { break };
        sample.extend(line.text.chars().take(SAMPLE_BYTES));
        if sample.len() >= SAMPLE_BYTES {
            break;
        }
        sample.push('\n');
    }
    sample
}
