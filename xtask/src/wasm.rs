//! Compiling for the browser, with the usual toolchain or the one in `WASM_TOOLCHAIN`.

use std::env;
use std::path::{Path, PathBuf};

use xshell::{Shell, cmd};

use crate::output::Failure;
use crate::tool::{execute, put_first_on_path, shell};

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
    let (sh, rustc) = (shell(), program("rustc"));
    let libraries = cmd!(sh, "{rustc} --print target-libdir --target {TARGET}").read();
    if Path::new(&libraries.map_err(Failure::new)?).is_dir() {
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
    let (sh, cargo) = (wasm_shell(vectors), program("cargo"));
    let build = cmd!(sh, "{cargo} build --lib --profile web --locked");
    execute(build.args(["--package", package, "--features", features]))?;
    let module =
        format!("{}/{TARGET}/web/{}.wasm", vectors.target_folder(), package.replace('-', "_"));
    let sh = shell();
    // Cargo gives a `cdylib`'s files one name whatever its features. In the usual folder, this
    // build would replace the library that the workspace's tests are using.
    sh.set_var("CARGO_TARGET_DIR", "target/wasm/build-bindgen");
    let bindgen = cmd!(sh, "cargo run --package quoridor-web --features bindgen --bin bindgen");
    execute(bindgen.args(["--locked", "--", &module, &format!("target/wasm/{folder}")]))
}

/// With the build's profile, so that the macros are compiled once for both.
pub(crate) fn clippy() -> Result<(), Failure> {
    check_target()?;
    let (sh, cargo) = (wasm_shell(Vectors::With), program("cargo"));
    execute(cmd!(
        sh,
        "{cargo} clippy --package quoridor-web --lib --profile web --locked -- -D warnings"
    ))
}

fn wasm_shell(vectors: Vectors) -> Shell {
    let sh = shell();
    sh.set_var("CARGO_BUILD_TARGET", TARGET);
    sh.set_var("CARGO_TARGET_DIR", vectors.target_folder());
    sh.set_var(
        "RUSTFLAGS",
        if vectors == Vectors::With { "-Ctarget-feature=+simd128" } else { "" },
    );
    // Cargo finds its compiler and Clippy on the path.
    if let Some(folder) = toolchain() {
        put_first_on_path(&sh, &folder);
    }
    sh
}

fn program(name: &str) -> PathBuf {
    toolchain().unwrap_or_default().join(name)
}

fn toolchain() -> Option<PathBuf> {
    std::path::absolute(env::var_os("WASM_TOOLCHAIN")?).ok()
}
