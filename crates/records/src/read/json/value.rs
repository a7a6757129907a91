//! A view of valid JSON that builds no tree, so that a value takes no memory beyond its text, and
//! knows its line.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use crate::read::lines::line_breaks;

/// The length of the JSON value at the start of the text.
pub(super) fn value_length(text: &str) -> serde_json::Result<usize> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next().transpose()?;
    Ok(values.byte_offset())
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Value<'a> {
    pub(super) text: &'a str,
    /// Where it starts in its document.
    pub(super) offset: usize,
    pub(super) line: u64,
}

impl<'a> Value<'a> {
    pub(super) fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub(super) fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub(super) fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    pub(super) fn is_container(self) -> bool {
        self.is_list() || self.is_object()
    }

    /// The content of a string, or else the value as it is written. A line break in a string
    /// becomes a carriage return, which does not count as a line of the file.
    pub(super) fn as_text(self) -> Cow<'a, str> {
        if !self.text.contains('\\') {
            return self.text.trim_matches('"').into();
        }
        let text =
            serde_json::from_str::<String>(self.text).unwrap_or_else(|_| self.text.to_owned());
        text.replace('\n', "\r").into()
    }

    /// The items of a list, or the keys and values of an object by turns.
    pub(super) fn children(self) -> Children<'a> {
        Children(Self { text: &self.text[1..], offset: self.offset + 1, line: self.line })
    }

    /// The names and values of an object.
    pub(super) fn fields(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> {
        let mut children = self.children();
        std::iter::from_fn(move || children.next_field())
    }

    fn skip(&mut self, length: usize) {
        self.line += line_breaks(&self.text[..length]);
        self.offset += length;
        self.text = &self.text[length..];
    }
}

/// The children of a container that are still to come, as the text from before the next of them.
#[derive(Debug)]
pub(super) struct Children<'a>(pub(super) Value<'a>);

impl<'a> Children<'a> {
    /// The next name and value of an object.
    pub(super) fn next_field(&mut self) -> Option<(Cow<'a, str>, Value<'a>)> {
        Some((self.next()?.as_text(), self.next()?))
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Value<'a>;

    fn next(&mut self) -> Option<Value<'a>> {
        let is_punctuation = |c: char| c.is_ascii_whitespace() || c == ',' || c == ':';
        self.0.skip(self.0.text.find(|c| !is_punctuation(c))?);
        if self.0.text.starts_with([']', '}']) {
            return None;
        }
        let length = value_length(self.0.text).ok()?;
        let child = Value { text: &self.0.text[..length], ..self.0 };
        self.0.skip(length);
        Some(child)
    }
}
