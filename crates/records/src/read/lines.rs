//! Bytes to numbered lines of text.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::{ReadError, Reason};
use super::limits::MAX_LINE_CHARS;

/// The source behind its first bytes, with UTF-16 turned into UTF-8.
type Decoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

#[derive(Debug)]
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
    /// Whether the line is too long, and this is only a part of it.
    pub(super) is_cut: bool,
}

/// The lines of a source. They end early if it fails or is not text, and the error is then kept.
///
/// `quoridor_text::read_line` would not do here: a line may also end in a lone CR, its limit counts
/// characters, and JSON takes a longer line in parts.
#[derive(Debug)]
pub(super) struct Lines<R> {
    /// None once it has ended.
    source: Option<BufReader<Decoder<R>>>,
    ahead: VecDeque<Line>,
    number: u64,
    after_return: bool,
    pub(super) failure: Option<ReadError>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(mut source: R) -> Self {
        let mut start = Vec::new();
        let failure = source.by_ref().take(2).read_to_end(&mut start).err();
        // The library knows UTF-16 by its byte-order mark. Without one, a zero byte shows it.
        let unmarked = match start[..] {
            [_, 0] => Some(UTF_16LE),
            [0, _] => Some(UTF_16BE),
            _ => None,
        };
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(unmarked)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(start).chain(source));
        Self {
            source: failure.is_none().then(|| BufReader::new(decoder)),
            ahead: VecDeque::new(),
            number: 1,
            after_return: false,
            failure: failure.map(|error| Reason::Io(error.to_string()).on_line(1)),
        }
    }

    /// The next line. One that is too long ends the reading.
    pub(super) fn next(&mut self) -> Option<Line> {
        let line = self.next_part()?;
        if line.is_cut {
            self.fail(Reason::LongLine.on_line(line.number));
            return None;
        }
        Some(line)
    }

    /// The next line, or the next part of one that is too long.
    pub(super) fn next_part(&mut self) -> Option<Line> {
        self.peek(0)?;
        self.ahead.pop_front()
    }

    /// The line or part that comes after that many others.
    pub(super) fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index {
            if let Err(reason) = self.read_ahead()? {
                self.source = None;
                self.failure = Some(reason.on_line(self.number));
            }
        }
        self.ahead.get(index)
    }

    /// Moves that many lines, which have been peeked at, to the end of the text.
    pub(super) fn append_to(&mut self, text: &mut String, count: usize) {
        for line in self.ahead.drain(..count) {
            text.push('\n');
            text.push_str(&line.text);
        }
    }

    /// Drops that many lines, which have been peeked at.
    pub(super) fn skip(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    /// Ends the reading with that error.
    pub(super) fn fail(&mut self, error: ReadError) {
        self.source = None;
        self.ahead.clear();
        self.failure = Some(error);
    }

    /// Reads up to the next LF, CR or CRLF. Gives none once the source has ended.
    fn read_ahead(&mut self) -> Option<Result<(), Reason>> {
        let mut bytes = Vec::new();
        let mut chars = 0;
        let mut is_cut = false;
        loop {
            let source = self.source.as_mut()?;
            let buffer = match source.fill_buf() {
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Some(Err(Reason::Io(error.to_string()))),
            };
            let Some(&byte) = buffer.first() else {
                self.source = None;
                if bytes.is_empty() {
                    return None;
                }
                break;
            };
            let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
            match byte {
                0 => return Some(Err(Reason::NotText)),
                b'\n' if after_return => source.consume(1),
                b'\n' | b'\r' => {
                    source.consume(1);
                    break;
                }
                _ if chars >= MAX_LINE_CHARS && starts_char(byte)
                    || bytes.len() >= 4 * MAX_LINE_CHARS =>
                {
                    is_cut = true;
                    break;
                }
                _ => {
                    let room = MAX_LINE_CHARS.saturating_sub(chars).max(1);
                    let text =
                        buffer.iter().take(room).take_while(|byte| !b"\0\n\r".contains(byte));
                    let length = text.count();
                    bytes.extend_from_slice(&buffer[..length]);
                    chars += buffer[..length].iter().filter(|&&byte| starts_char(byte)).count();
                    source.consume(length);
                }
            }
        }
        self.ahead.push_back(Line { number: self.number, text: decode(bytes), is_cut });
        self.number += u64::from(!is_cut);
        Some(Ok(()))
    }
}

/// Whether a byte is the first of a character in UTF-8, which has up to four.
const fn starts_char(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

/// Each line is decoded by itself, because files that were joined may mix the two encodings.
fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
    })
}

pub(super) fn line_breaks(text: &str) -> u64 {
    text.bytes().map(|byte| u64::from(byte == b'\n')).sum()
}
