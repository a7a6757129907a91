//! Bytes to lines of text, whatever the encoding and the line ends.

use std::io::{BufReader, Bytes, Read};

use super::error::{ReadError, Reason};

pub(super) const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    /// UTF-8, or Latin-1 on a line that is not UTF-8.
    Narrow,
    Utf16Little,
    Utf16Big,
}

#[derive(Debug)]
pub(super) struct Lines<R> {
    bytes: Bytes<BufReader<R>>,
    /// Bytes that were read to tell the encoding, the next one last.
    peeked: Vec<u8>,
    encoding: Option<Encoding>,
    after_return: bool,
    number: u64,
    units: Vec<u16>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            bytes: BufReader::new(source).bytes(),
            peeked: Vec::new(),
            encoding: None,
            after_return: false,
            number: 0,
            units: Vec::new(),
        }
    }

    /// The next line and its number. Nothing should be read after an error.
    pub(super) fn next(&mut self) -> Result<Option<(u64, String)>, ReadError> {
        self.number += 1;
        let line = self.read_line().map_err(|reason| reason.on(self.number))?;
        Ok(line.map(|line| (self.number, line)))
    }

    fn read_line(&mut self) -> Result<Option<String>, Reason> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => self.detect()?,
        };
        self.units.clear();
        while let Some(unit) = self.unit(encoding)? {
            match (unit, std::mem::replace(&mut self.after_return, unit == 0x0d)) {
                (0, _) => return Err(Reason::NotText),
                (0x0a, true) => {}
                (0x0a | 0x0d, _) => return Ok(Some(self.decode(encoding))),
                _ if self.units.len() == MAX_LINE_BYTES => return Err(Reason::LongLine),
                _ => self.units.push(unit),
            }
        }
        Ok((!self.units.is_empty()).then(|| self.decode(encoding)))
    }

    /// UTF-16 shows by its byte-order mark, or by the zero in its first character.
    fn detect(&mut self) -> Result<Encoding, Reason> {
        let first = [self.byte()?, self.byte()?];
        self.peeked.extend(first.into_iter().flatten().rev());
        Ok(*self.encoding.insert(match first {
            [Some(0xff), Some(0xfe)] | [_, Some(0)] => Encoding::Utf16Little,
            [Some(0xfe), Some(0xff)] | [Some(0), _] => Encoding::Utf16Big,
            _ => Encoding::Narrow,
        }))
    }

    fn byte(&mut self) -> Result<Option<u8>, Reason> {
        let byte = self.peeked.pop().map(Ok).or_else(|| self.bytes.next());
        byte.transpose().map_err(|error| Reason::Io(error.to_string()))
    }

    fn unit(&mut self, encoding: Encoding) -> Result<Option<u16>, Reason> {
        let Some(first) = self.byte()? else { return Ok(None) };
        let join = match encoding {
            Encoding::Narrow => return Ok(Some(first.into())),
            Encoding::Utf16Little => u16::from_le_bytes,
            Encoding::Utf16Big => u16::from_be_bytes,
        };
        Ok(Some(join([first, self.byte()?.ok_or(Reason::NotText)?])))
    }

    fn decode(&self, encoding: Encoding) -> String {
        // The units of Latin-1 are those of UTF-16.
        let wide = || String::from_utf16_lossy(&self.units);
        if encoding != Encoding::Narrow {
            return wide();
        }
        let bytes = self.units.iter().map(|&unit| unit as u8).collect();
        String::from_utf8(bytes).unwrap_or_else(|_| wide())
    }
}
