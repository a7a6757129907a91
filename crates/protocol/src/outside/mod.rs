//! Another program as a bot.
//!
//! A `Launch` says how to start it, and a `Process` carries its lines. A `Client` (`ugi` or `qtp`)
//! asks that process for moves, and the `OutsideBot` replaces both after a failure.

mod bot;
mod command;
mod deadline;
mod engines;
mod launch;
mod log;
mod process;
mod process_tree;
mod qtp;
mod ugi;
mod unknown_line;

pub use command::UgiCommand;
pub use engines::OutsideEngines;
pub use log::Dialogue;
