//! Compiling for the browser, with the usual toolchain or the one in `WASM_TOOLCHAIN`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::output::Failure;
use crate::tool::Tool;

const TARGET: &str = "wasm32-unknown-unknown";
/// Apart from the usual folder, since the toolchain may be another.
const FOLDER: &str = "target/wasm";
const SIMD: &str = "-Ctarget-feature=+simd128";

const NO_TARGET: &str = "\
the WebAssembly target is missing. Add it with

    rustup target add wasm32-unknown-unknown

Without rustup, install `rust` and `rust-std-wasm32-unknown-unknown` from conda-forge, and set
WASM_TOOLCHAIN to the folder that holds their `cargo`.";

pub(super) fn check_target() -> Result<(), Failure> {
    let rustc = program("rustc");
    let output = Command::new(&rustc)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .map_err(|why| Failure::new(format!("cannot run {}: {why}", rustc.display())))?;
    if Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() {
        return Ok(());
    }
    Err(Failure::new(NO_TARGET))
}

/// Builds the module and its bindings twice, since a browser without vector instructions refuses
/// a module that has any.
pub(super) fn build() -> Result<(), Failure> {
    for (name, flags) in [("simd", SIMD), ("plain", "")] {
        cargo("cargo build --package quoridor-web --lib --profile web --locked", flags).run()?;
        let module = format!("{FOLDER}/{TARGET}/web/quoridor_web.wasm");
        Tool::new("cargo run --package quoridor-web --features bindgen --bin bindgen --locked --")
            .args(vec![module, format!("{FOLDER}/{name}")])
            .run()?;
    }
    Ok(())
}

/// With the build's profile, so that the macros are compiled once for both.
pub(super) fn clippy() -> Result<(), Failure> {
    let line = "cargo clippy --package quoridor-web --lib --profile web --locked -- -D warnings";
    cargo(line, SIMD).run()
}

fn cargo(line: &'static str, flags: &str) -> Tool {
    let tool = Tool::with_program(program("cargo"), line)
        .env("CARGO_BUILD_TARGET", TARGET)
        .env("CARGO_TARGET_DIR", FOLDER)
        .env("RUSTFLAGS", flags);
    // Cargo finds its compiler and Clippy on the path.
    let usual = env::var_os("PATH").unwrap_or_default();
    match env::join_paths(toolchain().into_iter().chain(env::split_paths(&usual))) {
        Ok(path) => tool.env("PATH", path),
        Err(_) => tool,
    }
}

fn program(name: &str) -> PathBuf {
    toolchain().unwrap_or_default().join(name)
}

fn toolchain() -> Option<PathBuf> {
    std::path::absolute(env::var_os("WASM_TOOLCHAIN")?).ok()
}
