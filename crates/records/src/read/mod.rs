//! From bytes to records: `lines` decodes, `tokens` spells, `phrases` tells titles from moves,
//! `boundary` tells one game from the next, and a `draft` plays each in all of its `readings`.

mod book;
mod boundary;
mod draft;
mod error;
mod header;
mod lines;
mod note;
mod numbering;
mod options;
mod phrases;
mod reader;
mod readings;
mod tokens;

pub use book::read_book;
pub use error::ReadError;
pub use note::Note;
pub use options::ReadOptions;
pub use reader::Reader;
