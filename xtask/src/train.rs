//! `train`: starts the trainer, which has a workspace of its own.

use crate::output::Failure;
use crate::tool::Tool;

/// The trainer only ever runs where it is built, so it may use all that this processor has.
fn cargo(line: &'static str) -> Tool {
    Tool::new(line).env("RUSTFLAGS", "-C target-cpu=native")
}

pub(crate) fn run(arguments: Vec<String>) -> Result<(), Failure> {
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
