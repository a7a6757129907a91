//! The commands that play matches, such as `sim`.

mod gate;
mod one_bot;
mod outside;
mod runs;
mod tournament;

const PROGRAM: &str = env!("CARGO_BIN_EXE_quoridor");
