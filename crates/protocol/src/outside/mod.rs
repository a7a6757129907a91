//! Another program as a bot: a `command` starts a process `tree`, which `pipes` lets the `bot` talk to.

mod bot;
mod command;
mod pipes;
mod tree;

pub use command::UgiCommand;
