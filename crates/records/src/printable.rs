//! Outside text, made safe to keep and to quote.

/// The most characters of a record that an error quotes.
const QUOTED_CHARS: usize = 40;

/// Whether a character of outside text, such as a player's name, is safe to show: it cannot steer
/// a terminal, break a line or reorder one. The text of a [`Record`](crate::Record) has no others.
///
/// ```
/// let name: String = "Zoë\u{1b}\u{202e}".matches(quoridor_records::is_printable).collect();
/// assert_eq!(name, "Zoë");
/// ```
pub fn is_printable(c: char) -> bool {
    quoridor_text::is_printable(c)
}

/// The characters of a tag or a comment that a record keeps. Tabs and line ends become spaces.
pub(crate) fn kept_chars(text: &str) -> impl Iterator<Item = char> {
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|&c| is_printable(c))
}

/// A part of a record as an error quotes it.
pub(crate) fn quoted(text: &str) -> String {
    quoridor_text::excerpt(text, QUOTED_CHARS)
}
