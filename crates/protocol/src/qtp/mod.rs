//! The Quoridor Text Protocol.

mod board;
mod names;
pub(crate) mod referee;
mod serve;

pub(crate) use serve::serve;
