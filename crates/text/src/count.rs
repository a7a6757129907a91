//! Numbers in sentences.

/// A number with its noun: `1 wall`, `2 walls`.
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "analysis") => format!("{number} analyses"),
        _ => format!("{number} {noun}s"),
    }
}
