//! Outside text for the quoridor crates: reading it in bounded memory, and showing it safely.
//! It is not meant for other programs.

mod count;
mod line;
mod printable;

pub use count::count;
pub use line::{Line, read_line};
pub use printable::{excerpt, is_direction_mark, is_printable, printable};
