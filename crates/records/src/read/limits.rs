//! How much the readers take. `docs/limits.md` lists these for users.

/// A line of text, or a row of a table.
pub(super) const MAX_LINE_CHARS: usize = 1 << 20;
/// The side lines and comments of one game, and one game in JSON.
pub(super) const MAX_GAME_BYTES: usize = 2 << 20;
/// The lines over which a comment or a side line may run.
pub(super) const MAX_JOINED_LINES: usize = 50_000;
/// The lines over which a table's row may run, with line breaks in quotes.
pub(super) const MAX_ROW_LINES: usize = 1000;
/// A JSON value that has to be held whole.
pub(super) const MAX_DOCUMENT_BYTES: usize = 32 << 20;
/// How deep in a JSON value a game may lie.
pub(super) const MAX_JSON_DEPTH: usize = 8;
pub(super) const MAX_OPENINGS: usize = 100_000;
pub(super) const MAX_BOOK_BYTES: usize = 8 << 20;
