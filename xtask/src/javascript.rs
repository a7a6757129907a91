//! The npm package and its checks.

use xshell::cmd;

use crate::npm::{self, NPM};
use crate::output::{Failure, note};
use crate::tool::{execute, replace_file, root, shell, shell_in};
use crate::wasm::{self, Vectors};
use crate::web::PAGE;

const PACKAGE: &str = "crates/javascript/package";

/// The script of reports and tournaments, which is committed so that they need no Node.js.
const SITE_SCRIPT: &str = "crates/sim/src/report/replay.js";

pub(crate) fn pack() -> Result<(), Failure> {
    if let Some(script) = build()? {
        replace_file(SITE_SCRIPT, script)?;
        note(format_args!("{SITE_SCRIPT} has changed; commit it"));
    }
    note(format_args!("The package is in {}", root().join("target/npm").display()));
    Ok(())
}

pub(crate) fn check() -> Result<(), Failure> {
    if build()?.is_some() {
        return Err(Failure::new(format!("{SITE_SCRIPT} is out of date; run `cargo xtask npm`")));
    }
    npm::check(&shell_in(PACKAGE))
}

/// Packs the package, and gives the site's script if that is not the committed one.
fn build() -> Result<Option<String>, Failure> {
    wasm::check_target()?;
    let sh = shell_in(PACKAGE);
    npm::install_packages(&sh)?;
    // The package's elements draw the page's board.
    npm::install_packages(&shell_in(PAGE))?;
    for module in ["rules", "records", "engine", "board"] {
        wasm::build("quoridor-javascript", module, Vectors::With, &format!("npm/{module}"))?;
    }
    execute(cmd!(sh, "{NPM} run --silent build --").arg(env!("CARGO_PKG_VERSION")))?;
    let read = |file| shell().read_file(file).map_err(Failure::new);
    let script = read("target/npm/site.js")?;
    Ok((script != read(SITE_SCRIPT)?).then_some(script))
}
