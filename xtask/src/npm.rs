//! Running npm.

use std::fs;

use crate::output::Failure;
use crate::tool::Tool;

/// An npm command, to run in that folder of the workspace.
pub(crate) fn tool(folder: &str, line: &'static str) -> Tool {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    Tool::with_program(program, line).in_folder(folder)
}

/// Installs a folder's packages, unless npm has done so since the lock file last changed.
pub(crate) fn install_packages(folder: &str) -> Result<(), Failure> {
    let changed = |file| fs::metadata(crate::root().join(folder).join(file))?.modified();
    match (changed("node_modules/.package-lock.json"), changed("package-lock.json")) {
        (Ok(installed), Ok(locked)) if installed >= locked => Ok(()),
        _ => tool(folder, "npm ci --no-audit --no-fund").run(),
    }
}
