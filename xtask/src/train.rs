//! `train`: starts the trainer, which has a workspace of its own.

#[path = "../../crates/trainer/src/options.rs"]
mod options;

use clap::Parser;
use xshell::{Shell, cmd};

use crate::output::{Failure, print};
use crate::tool::{execute, shell};

const MANIFEST: &str = "--manifest-path=crates/trainer/Cargo.toml";

/// The trainer only ever runs where it is built, so it may use all that this processor has.
fn native_shell() -> Shell {
    let sh = shell();
    sh.set_var("RUSTFLAGS", "-C target-cpu=native");
    sh
}

pub(crate) fn run(arguments: &[String]) -> Result<(), Failure> {
    // Building the trainer takes minutes, which help and a wrong flag must not wait for.
    match options::Options::try_parse_from(
        [&"cargo xtask train".into()].into_iter().chain(arguments),
    ) {
        Ok(_) => {}
        Err(error) if error.use_stderr() => return Err(error.into()),
        Err(help) => return print(help),
    }
    let sh = native_shell();
    execute(cmd!(sh, "cargo run {MANIFEST} --release -- {arguments...}"))
}

pub(crate) fn check() -> Result<(), Failure> {
    let sh = native_shell();
    execute(cmd!(sh, "cargo fmt {MANIFEST} --check"))?;
    execute(cmd!(sh, "cargo clippy {MANIFEST} --all-targets --locked -- --deny warnings"))?;
    execute(cmd!(sh, "cargo test {MANIFEST} --locked"))
}
