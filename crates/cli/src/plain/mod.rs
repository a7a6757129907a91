//! Plain mode: a line in, some lines out. It suits pipes and screen readers.
//!
//! Scripts rely on the lines `Blue to move`, `Blue plays e2` and `Blue wins`, so no other text
//! here may contain those phrases.

mod board;
mod game;
mod history;
mod input;
mod manual;
mod rating;
mod start;
mod study;
mod style;

pub(crate) use board::Board;
pub(crate) use game::play;
pub(crate) use rating::print_rating;
pub(crate) use start::{confirm_drop, start_screen};
pub(crate) use study::{explore, solve};
pub(crate) use style::coloured_name;
