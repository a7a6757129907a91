//! The native half of the Python package `quoridor_rs`. The doc comments of its classes are their
//! docstrings, and `python/quoridor_rs/_native.pyi` has their types.

#![cfg(feature = "extension")]
// PyO3 hands over arguments by value, and calls every method on a reference.
#![allow(clippy::needless_pass_by_value, clippy::trivially_copy_pass_by_ref)]

mod agent;
mod arrays;
mod batch;
mod batched;
mod bot;
mod convert;
mod encoding;
mod engine;
mod episodes;
mod game;
mod node;
mod position;
mod records;
mod search;
mod simulate;
mod worker;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        agent::serve_ugi,
        batch::Batch,
        bot::{Bot, review},
        convert::{IllegalMoveError, thread_count},
        encoding::Encoding,
        episodes::Episodes,
        game::Game,
        node::Node,
        position::Position,
        records::{GameReader, Record, RecordError},
        search::search,
        simulate::simulate,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
