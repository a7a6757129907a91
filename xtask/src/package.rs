//! The packages that a release publishes.

use std::fs;

use cargo_metadata::{MetadataCommand, Package};
use xshell::cmd;

use crate::output::Failure;
use crate::tool::{execute, root, shell};

const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// The flag that makes cargo work on that package.
pub(crate) fn flag(package: &Package) -> String {
    format!("--package={}", package.name)
}

/// The packages of the workspace, but for those with `publish = false`.
pub(crate) fn published() -> Result<Vec<Package>, Failure> {
    let metadata = MetadataCommand::new().no_deps().current_dir(root()).exec();
    let mut packages =
        metadata.map_err(|why| Failure::new(format!("cannot list the packages: {why}")))?.packages;
    packages.retain(|package| package.publish.as_ref().is_none_or(|to| !to.is_empty()));
    Ok(packages)
}

/// Writes the packages to `target/package`. Building each from its archive takes minutes, and is
/// left to `cargo xtask publish`.
pub(crate) fn check() -> Result<(), Failure> {
    let packages = published()?;
    for package in &packages {
        LICENCES.into_iter().try_for_each(|licence| check_licence(package, licence))?;
    }
    let (sh, flags) = (shell(), packages.iter().map(flag));
    execute(cmd!(sh, "cargo package --quiet --locked --allow-dirty --no-verify {flags...}"))
}

fn check_licence(package: &Package, licence: &str) -> Result<(), Failure> {
    let link = package.manifest_path.with_file_name(licence);
    match (fs::read(&link), fs::read(root().join(licence))) {
        (Ok(theirs), Ok(ours)) if theirs == ours => Ok(()),
        _ => Err(Failure::new(format!(
            "{link} must be a symbolic link to ../../{licence}; on Windows, clone with core.symlinks=true"
        ))),
    }
}
