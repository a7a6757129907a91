//! `sim`, `merge`, `regress`, `tune` and `book`.

mod gate;
mod outside;
mod runs;

const PROGRAM: &str = env!("CARGO_BIN_EXE_quoridor");
