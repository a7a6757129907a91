//! Another program as a bot. A `launch` starts a `process`, in which `ugi` or `qtp` asks for moves,
//! and the `bot` starts it again after a failure.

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

pub use command::UgiCommand;
pub use engines::OutsideEngines;
