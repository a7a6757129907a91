//! The Quoridor Text Protocol.

mod board;
mod names;
mod serve;

pub(crate) use serve::serve;
