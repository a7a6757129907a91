//! The npm package and its checks.

use crate::npm;
use crate::output::{Failure, note};
use crate::tool::build_program;
use crate::wasm::{self, Vectors};

const PACKAGE: &str = "crates/javascript/package";

pub(crate) fn pack() -> Result<(), Failure> {
    wasm::check_target()?;
    npm::install_packages(PACKAGE)?;
    for module in ["rules", "records", "engine"] {
        wasm::build("quoridor-javascript", module, Vectors::With, &format!("npm/{module}"))?;
    }
    npm::tool(PACKAGE, "npm run --silent build --").args([env!("CARGO_PKG_VERSION")]).run()?;
    note(format_args!("The package is in {}", crate::root().join("target/npm").display()));
    Ok(())
}

pub(crate) fn check() -> Result<(), Failure> {
    pack()?;
    build_program()?;
    let linted = npm::tool(PACKAGE, "npm run --silent lint").run();
    npm::tool(PACKAGE, "npm test --silent").run().and(linted)
}
