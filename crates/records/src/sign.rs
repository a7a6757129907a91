//! Annotation signs: what a writer thinks of a move, or of the position after it.

/// Verdicts on a position, as chess writes them. A longer one stands before any that it starts with.
const VERDICTS: [&str; 17] = [
    "+/-", "-/+", "+/=", "=/+", "+-", "-+", "+−", "−+", "+=", "=+", "=", "±", "∓", "⩲", "⩱", "∞",
    "□",
];

/// The sign at the start of the text: `!` and `?` in any mixture, a code such as `$14`, or a verdict.
pub(crate) fn sign_at(text: &str) -> Option<&str> {
    let run = |text: &str, chars: fn(&u8) -> bool| text.bytes().take_while(chars).take(3).count();
    let length = match text.strip_prefix('$') {
        Some(code) => Some(run(code, u8::is_ascii_digit)).filter(|&digits| digits > 0)? + 1,
        None if text.starts_with(|c: char| c.is_ascii_alphanumeric() || c == ' ') => return None,
        None if is_suffix(text) => run(text, |byte| b"!?".contains(byte)),
        None => VERDICTS.into_iter().find(|verdict| text.starts_with(verdict))?.len(),
    };
    let (sign, rest) = text.split_at(length);
    let goes_on = rest.starts_with(|c: char| c.is_alphanumeric() || "-=>".contains(c));
    (!goes_on).then_some(sign)
}

/// Whether signs start with one that is written without a space after its move.
pub(crate) fn is_suffix(signs: &str) -> bool {
    signs.starts_with(['!', '?'])
}
