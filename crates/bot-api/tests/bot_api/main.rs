//! Options and the registry, through the public interface.

mod options;
mod registry;
