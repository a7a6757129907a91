//! Bytes to characters. `chardetng` names the encoding and `encoding_rs` decodes it.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult};

use super::error::Reason;

/// How many bytes are read ahead to tell the encoding.
const SAMPLE_BYTES: u64 = 64 << 10;

/// The detector takes the place that a text comes from as a country's domain. With a Western one it
/// leaves Windows-1252 only on good evidence, which a name or two are not.
const REGION: &[u8] = b"uk";

/// The characters of a source. They end early if it fails or is not text, and the reason is kept.
#[derive(Debug)]
pub(super) struct Chars<R: ?Sized> {
    /// None while the text is all ASCII, which shows no encoding.
    decoder: Option<Decoder>,
    text: String,
    /// Where the unread part of the text starts.
    start: usize,
    pub(super) failure: Option<Reason>,
    has_ended: bool,
    source: BufReader<R>,
}

impl<R: Read> Chars<R> {
    pub(super) fn new(source: R) -> Self {
        let source = BufReader::new(source);
        Self {
            decoder: None,
            text: String::new(),
            start: 0,
            failure: None,
            has_ended: false,
            source,
        }
    }
}

impl Chars<dyn Read + '_> {
    pub(super) fn peek(&mut self) -> Option<char> {
        while self.start == self.text.len() {
            if self.has_ended {
                return None;
            }
            self.text.clear();
            self.start = 0;
            match self.decode_more() {
                Err(error) if error.kind() != io::ErrorKind::Interrupted => {
                    self.end(Some(Reason::Io(error.to_string())));
                }
                _ => {}
            }
        }
        self.text[self.start..].chars().next()
    }

    pub(super) fn next_if(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        self.peek().filter(|&c| is_wanted(c)).inspect(|c| self.start += c.len_utf8())
    }

    /// The characters up to the first that is not wanted, and at most that many.
    pub(super) fn take_while(
        &mut self,
        is_wanted: impl Fn(char) -> bool,
        mut most: usize,
    ) -> String {
        let mut taken = String::new();
        while most > 0 && self.peek().is_some_and(&is_wanted) {
            let rest = &self.text[self.start..];
            let wanted = rest.chars().take(most).take_while(|&c| is_wanted(c));
            let (chars, bytes) =
                wanted.fold((0, 0), |(chars, bytes), c| (chars + 1, bytes + c.len_utf8()));
            taken.push_str(&rest[..bytes]);
            self.start += bytes;
            most -= chars;
        }
        taken
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let source = &mut self.source;
        let mut bytes = source.fill_buf()?.to_vec();
        source.consume(bytes.len());
        let mut is_last = bytes.is_empty();
        if self.decoder.is_none() && !bytes.is_ascii() {
            is_last = (source.take(SAMPLE_BYTES).read_to_end(&mut bytes)? as u64) < SAMPLE_BYTES;
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes, is_last);
            // The decoder lets a byte-order mark overrule the guess.
            self.decoder = Some(detector.guess(Some(REGION), Utf8Detection::Allow).new_decoder());
        }

        let mut failure = None;
        if let Some(decoder) = &mut self.decoder {
            let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
            self.text.reserve(room.unwrap_or_default());
            let (result, _) =
                decoder.decode_to_string_without_replacement(&bytes, &mut self.text, is_last);
            failure = (result != DecoderResult::InputEmpty)
                .then(|| Reason::BadByte(decoder.encoding().name()));
        } else {
            self.text.extend(bytes.into_iter().map(char::from));
        }
        if is_last || failure.is_some() {
            self.end(failure);
        }
        Ok(())
    }

    fn end(&mut self, failure: Option<Reason>) {
        self.has_ended = true;
        self.failure = failure;
    }
}
