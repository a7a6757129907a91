//! Outside text, made safe to show.

/// Whether a character of outside text, such as a player's name, is safe to show: it cannot steer
/// a terminal, break a line or reorder one. The text of a [`Record`](crate::Record) has no others.
///
/// ```
/// let name: String = "Zoë\u{1b}\u{202e}".matches(quoridor_records::is_printable).collect();
/// assert_eq!(name, "Zoë");
/// ```
pub fn is_printable(c: char) -> bool {
    !c.is_control() && !is_direction_mark(c) && !matches!(c, '\u{2028}' | '\u{2029}')
}

/// The text without what would steer a terminal or reorder a line. Tabs and line ends become spaces.
pub(crate) fn printable(text: &str) -> impl Iterator<Item = char> {
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|&c| is_printable(c))
}

/// The start of the text, to quote in an error.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut chars = printable(text);
    let mut excerpt: String = chars.by_ref().take(LENGTH).collect();
    excerpt.extend(chars.next().map(|_| '…'));
    excerpt
}

pub(crate) fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
