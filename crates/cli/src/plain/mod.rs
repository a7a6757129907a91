//! Plain mode: a line in, some lines out. It suits pipes and screen readers. Lines go to the same
//! controls as the full screen's keys, and their view is printed.
//!
//! Scripts rely on the lines `Blue to move`, `Blue plays e2` and `Blue wins`, so no other text
//! here may contain those phrases.

mod board;
mod dialogue;
mod input;
mod manual;
mod style;
mod view;

pub(crate) use board::Board;
pub(crate) use dialogue::run;
pub(crate) use manual::message;
pub(crate) use style::coloured_name;
pub(crate) use view::curve;
