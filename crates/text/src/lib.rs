//! Outside text for the quoridor crates: reading it in bounded memory, and showing it safely.
//!
//! This crate has no interface for other programs: its items are hidden, and change with any
//! version.

mod line;
mod printable;

#[doc(hidden)]
pub use line::{Line, read_line};
#[doc(hidden)]
pub use printable::{excerpt, is_direction_mark, is_printable, printable};
