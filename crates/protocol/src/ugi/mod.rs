//! The Universal Game Interface. Each kind of line is written and read in one file.

pub(crate) mod go;
pub(crate) mod info;
mod options;
pub(crate) mod position;
mod search;
mod serve;

pub(crate) use serve::serve;
