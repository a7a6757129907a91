//! The Universal Game Interface. Each kind of line is written and read in one file.

pub(crate) mod go;
pub(crate) mod info;
pub(crate) mod option;
pub(crate) mod position;
mod rules;
mod search;
mod serve;

pub(crate) use serve::serve;

/// With this line an engine says that its games do not repeat, although it has an option `Seed`.
pub(crate) const NOT_REPEATABLE: &str = "id repeatable false";
