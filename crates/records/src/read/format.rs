//! Tells the formats apart, once, by the first lines.

use std::io::Read;

use super::ReadOptions;
use super::error::ReadError;
use super::json::JsonReader;
use super::lines::Lines;
use super::table::TableReader;
use super::text::TextReader;
use crate::Record;

const SAMPLE_LINES: usize = 200;
const SAMPLE_BYTES: usize = 64 << 10;

/// The reader for one of the three formats.
#[derive(Debug)]
pub(super) enum FormatReader<R> {
    Json(Box<JsonReader>, Lines<R>),
    Table(Box<TableReader>, Lines<R>),
    Text(Box<TextReader<R>>),
}

impl<R: Read> FormatReader<R> {
    /// Chooses the reader by the first lines. What is neither JSON nor a table is free text.
    pub(super) fn detect(mut lines: Lines<R>, options: ReadOptions) -> Self {
        let sample = sample(&mut lines);
        if let Some(reader) = JsonReader::recognise(&sample, options) {
            Self::Json(Box::new(reader), lines)
        } else if let Some(reader) = TableReader::recognise(&sample, options) {
            Self::Table(Box::new(reader), lines)
        } else {
            Self::Text(Box::new(TextReader::new(lines, options)))
        }
    }

    /// The next game. After the last comes the error that ended the lines, if one did.
    pub(super) fn next(&mut self) -> Option<Result<Record, ReadError>> {
        match self {
            Self::Json(reader, lines) => {
                reader.next(lines).or_else(|| lines.failure.take().map(Err))
            }
            Self::Table(reader, lines) => {
                reader.next(lines).or_else(|| lines.failure.take().map(Err))
            }
            Self::Text(reader) => reader.next(),
        }
    }
}

/// The first lines, which stay to be read. A very long one is shortened.
fn sample(lines: &mut Lines<impl Read>) -> String {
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
