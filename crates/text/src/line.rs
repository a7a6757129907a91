//! Lines from a source that cannot be trusted to end them.

use std::io::{self, BufRead, Read};

/// What [`read_line`] found.
#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    /// A line with its line break, which only the input's last can lack.
    Bytes(Vec<u8>),
    /// A line that has more bytes than were allowed. The rest of it is still to be read.
    TooLong,
}

impl Line {
    /// The line without a byte-order mark, or spaces at its end. Bytes that are not UTF-8 are
    /// replaced. There is no text if the line was too long.
    pub fn text(&self) -> Option<String> {
        let Self::Bytes(bytes) = self else { return None };
        Some(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').trim_end().to_owned())
    }
}

/// The next line, if it has at most `max_bytes` before its line break. At the end of the input
/// there is none.
///
/// # Errors
/// If reading fails.
pub fn read_line(input: &mut impl BufRead, max_bytes: usize) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    input.take(max_bytes as u64 + 1).read_until(b'\n', &mut bytes)?;
    if bytes.is_empty() {
        Ok(None)
    } else if bytes.len() > max_bytes && !bytes.ends_with(b"\n") {
        Ok(Some(Line::TooLong))
    } else {
        Ok(Some(Line::Bytes(bytes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_may_have_just_the_bytes_that_are_allowed() {
        let mut input = &b"\xef\xbb\xbfa\r\n123456\n\xff"[..];
        let lines = std::iter::from_fn(|| read_line(&mut input, 5).unwrap());
        let texts: Vec<_> = lines.map(|line| line.text()).collect();
        let texts: Vec<_> = texts.iter().map(Option::as_deref).collect();
        assert_eq!(texts, [Some("a"), None, Some(""), Some("\u{fffd}")]);
    }
}
