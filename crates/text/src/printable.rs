//! Text that is safe to show.

/// Whether a character cannot steer a terminal, break a line or reorder one.
pub fn is_printable(c: char) -> bool {
    !c.is_control() && !is_direction_mark(c) && !matches!(c, '\u{2028}' | '\u{2029}')
}

/// Whether a character changes the direction of the text around it.
pub fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with a space for each tab and an escape such as `\u{1b}` for each other
/// character that is not [printable](is_printable).
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            _ if is_printable(c) => shown.push(c),
            _ => shown.extend(c.escape_default()),
        }
    }
    shown
}

/// The text's first characters, made [`printable`], and dots if it has more.
pub fn excerpt(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_could_do_harm_is_escaped() {
        assert_eq!(
            printable(" 'é' →\t\u{1b}\u{202e}\u{2028}\n"),
            r" 'é' → \u{1b}\u{202e}\u{2028}\n"
        );
        assert_eq!(excerpt("é\u{61c}é", 3), r"é\u{61c}é");
        assert_eq!(excerpt("é\u{61c}é", 2), r"é\u{61c}...");
    }
}
