//! Running npm.

use std::fs;

use xshell::{Shell, cmd};

use crate::output::Failure;
use crate::tool::{build_program, execute};

pub(crate) const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Installs the packages of the shell's folder, unless npm has done so since the lock file last
/// changed.
pub(crate) fn install_packages(sh: &Shell) -> Result<(), Failure> {
    let changed = |file| fs::metadata(sh.current_dir().join(file))?.modified();
    match (changed("node_modules/.package-lock.json"), changed("package-lock.json")) {
        (Ok(installed), Ok(locked)) if installed >= locked => Ok(()),
        _ => execute(cmd!(sh, "{NPM} ci --no-audit --no-fund")),
    }
}

/// Runs the linters and the tests, which compare with the terminal's game.
pub(crate) fn check(sh: &Shell) -> Result<(), Failure> {
    build_program()?;
    let linted = execute(cmd!(sh, "{NPM} run --silent lint"));
    execute(cmd!(sh, "{NPM} test --silent")).and(linted)
}
