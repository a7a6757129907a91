//! `train`: starts the trainer, which has a workspace of its own.

#[path = "../../crates/trainer/src/options.rs"]
mod options;

use clap::Parser;

use crate::output::{Failure, print};
use crate::tool::Tool;

/// The trainer only ever runs where it is built, so it may use all that this processor has.
fn cargo(line: &'static str) -> Tool {
    Tool::new(line).env("RUSTFLAGS", "-C target-cpu=native")
}

pub(crate) fn run(arguments: Vec<String>) -> Result<(), Failure> {
    // Building the trainer takes minutes, which help and a wrong flag must not wait for.
    match options::Options::try_parse_from(
        [&"cargo xtask train".into()].into_iter().chain(&arguments),
    ) {
        Ok(_) => {}
        Err(error) if error.use_stderr() => return Err(error.into()),
        Err(help) => return print(help),
    }
    cargo("cargo run --manifest-path crates/trainer/Cargo.toml --release --").args(arguments).run()
}

pub(crate) fn check() -> Result<(), Failure> {
    [
        "cargo fmt --manifest-path crates/trainer/Cargo.toml --check",
        "cargo clippy --manifest-path crates/trainer/Cargo.toml --all-targets --locked -- --deny warnings",
        "cargo test --manifest-path crates/trainer/Cargo.toml --locked",
    ]
    .into_iter()
    .try_for_each(|line| cargo(line).run())
}
