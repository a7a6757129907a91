//! The npm package and its checks.

use xshell::cmd;

use crate::npm::{self, NPM};
use crate::output::{Failure, note};
use crate::tool::{execute, shell_in};
use crate::wasm::{self, Vectors};

const PACKAGE: &str = "crates/javascript/package";

pub(crate) fn pack() -> Result<(), Failure> {
    wasm::check_target()?;
    let sh = shell_in(PACKAGE);
    npm::install_packages(&sh)?;
    for module in ["rules", "records", "engine"] {
        wasm::build("quoridor-javascript", module, Vectors::With, &format!("npm/{module}"))?;
    }
    execute(cmd!(sh, "{NPM} run --silent build --").arg(env!("CARGO_PKG_VERSION")))?;
    note(format_args!("The package is in {}", crate::root().join("target/npm").display()));
    Ok(())
}

pub(crate) fn check() -> Result<(), Failure> {
    pack()?;
    npm::check(&shell_in(PACKAGE))
}
