//! Our bots, through the public interface.

mod levels;
mod options;
mod rival;
