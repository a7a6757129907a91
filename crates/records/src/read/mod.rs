//! From bytes to records.
//!
//! `chars` and `lines` decode the bytes, and `reader` looks at the first lines to choose one of three
//! formats: `json`, `table` or `text`. Each finds where each game and its moves stand, the first
//! two with the help of `fields`. All of them leave it to `game` to turn words into a legal game.

mod book;
mod chars;
mod error;
mod fields;
mod game;
mod json;
mod limits;
mod lines;
mod moves;
mod options;
mod reader;
mod table;
mod text;

pub use book::read_openings;
pub use error::ReadError;
pub use moves::read_moves;
pub use options::ReadOptions;
pub use reader::Reader;
