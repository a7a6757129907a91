//! The native half of the Python package `quoridor_rs`. The doc comments of its classes are their
//! docstrings, and `python/quoridor_rs/_native.pyi` has their types.

#![cfg(feature = "extension")]
// PyO3 hands over arguments by value, and calls every method on a reference.
#![allow(clippy::needless_pass_by_value, clippy::trivially_copy_pass_by_ref)]

mod agent;
mod batch;
mod bot;
mod convert;
mod encoding;
mod engine;
mod game;
mod position;
mod records;
mod simulate;
mod worker;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        agent::serve_ugi,
        batch::Batch,
        bot::{Bot, review},
        convert::IllegalMoveError,
        encoding::Encoding,
        game::Game,
        position::Position,
        records::{GameReader, Record, RecordError},
        simulate::simulate,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
