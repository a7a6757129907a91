//! The link that opens a puzzle: `puzzle=` and its id.

use quoridor_puzzles::PuzzleId;

const PREFIX: &str = "puzzle=";

/// The text to put after the `#` of a URL.
pub(crate) fn format(id: PuzzleId) -> String {
    format!("{PREFIX}{id}")
}

/// The id in a puzzle's link, or why it cannot be read. Gives `None` for any other kind of link.
pub(crate) fn parse(link: &str) -> Option<Result<PuzzleId, String>> {
    let link = link.to_lowercase();
    // A link that is copied from a sentence may bring its full stop along.
    let id = link.strip_prefix(PREFIX)?.trim_end_matches(|c: char| c.is_ascii_punctuation());
    Some(id.parse::<PuzzleId>().map_err(|why| why.to_string()))
}
