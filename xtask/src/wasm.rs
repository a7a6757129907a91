//! Compiling for the browser, with the usual toolchain or the one in `WASM_TOOLCHAIN`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::output::Failure;
use crate::tool::Tool;

const TARGET: &str = "wasm32-unknown-unknown";

/// Whether a module has vector instructions. A browser without them refuses a module that has any.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Vectors {
    With,
    Without,
}

impl Vectors {
    /// Each has its own, so that the two can be built side by side and neither undoes the other.
    const fn target_folder(self) -> &'static str {
        match self {
            Self::With => "target/wasm/build-simd",
            Self::Without => "target/wasm/build-plain",
        }
    }
}

const NO_TARGET: &str = "\
the WebAssembly target is missing. Add it with

    rustup target add wasm32-unknown-unknown

Without rustup, install `rust` and `rust-std-wasm32-unknown-unknown` from conda-forge, and set
WASM_TOOLCHAIN to the folder that holds their `cargo`.";

pub(crate) fn check_target() -> Result<(), Failure> {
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

/// Compiles a package's library with those of its features, and writes its bindings into that
/// folder of `target/wasm`.
pub(crate) fn build(
    package: &str,
    features: &str,
    vectors: Vectors,
    folder: &str,
) -> Result<(), Failure> {
    cargo("cargo build --lib --profile web --locked", vectors)
        .args(["--package", package, "--features", features])
        .run()?;
    let module =
        format!("{}/{TARGET}/web/{}.wasm", vectors.target_folder(), package.replace('-', "_"));
    Tool::new("cargo run --package quoridor-web --features bindgen --bin bindgen --locked --")
        .args([module, format!("target/wasm/{folder}")])
        .run()
}

/// With the build's profile, so that the macros are compiled once for both.
pub(crate) fn clippy() -> Result<(), Failure> {
    check_target()?;
    let line = "cargo clippy --package quoridor-web --lib --profile web --locked -- -D warnings";
    cargo(line, Vectors::With).run()
}

fn cargo(line: &'static str, vectors: Vectors) -> Tool {
    let flags = if vectors == Vectors::With { "-Ctarget-feature=+simd128" } else { "" };
    let tool = Tool::with_program(program("cargo"), line)
        .env("CARGO_BUILD_TARGET", TARGET)
        .env("CARGO_TARGET_DIR", vectors.target_folder())
        .env("RUSTFLAGS", flags);
    // Cargo finds its compiler and Clippy on the path.
    match toolchain() {
        Some(folder) => tool.with_programs_from(&folder),
        None => tool,
    }
}

fn program(name: &str) -> PathBuf {
    toolchain().unwrap_or_default().join(name)
}

fn toolchain() -> Option<PathBuf> {
    std::path::absolute(env::var_os("WASM_TOOLCHAIN")?).ok()
}
