//! The packages that a release publishes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use crate::output::Failure;
use crate::tool::{Tool, capture};

const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// A package, as `cargo metadata` describes it.
#[derive(Deserialize)]
pub(crate) struct Package {
    pub(crate) name: String,
    /// Each feature, and what it turns on.
    pub(crate) features: BTreeMap<String, Vec<String>>,
    manifest_path: PathBuf,
    publish: Option<Vec<String>>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

impl Package {
    /// The name by which code knows its library, if it has one.
    pub(crate) fn library(&self) -> Option<&str> {
        let is_library = |kind: &String| kind == "lib" || kind == "rlib";
        let library = self.targets.iter().find(|target| target.kind.iter().any(is_library));
        library.map(|target| target.name.as_str())
    }

    pub(crate) fn flag(&self) -> String {
        format!("--package={}", self.name)
    }
}

/// The packages of the workspace in that folder, but for those with `publish = false`.
pub(crate) fn published(workspace: &Path) -> Result<Vec<Package>, Failure> {
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--format-version=1", "--no-deps"]).current_dir(workspace);
    let Metadata { mut packages } = capture(&mut cargo)
        .and_then(|json| Ok(serde_json::from_str(&json)?))
        .map_err(|why| Failure::new(format!("cannot list the packages: {why}")))?;
    packages.retain(|package| package.publish.as_ref().is_none_or(|to| !to.is_empty()));
    Ok(packages)
}

/// Writes the packages to `target/package`. Building each from its archive takes minutes, and is
/// left to `cargo publish`.
pub(crate) fn check() -> Result<(), Failure> {
    let packages = published(&crate::root())?;
    for package in &packages {
        LICENCES.into_iter().try_for_each(|licence| check_licence(package, licence))?;
    }
    Tool::new("cargo package --quiet --locked --allow-dirty --no-verify")
        .args(packages.iter().map(Package::flag))
        .run()
}

fn check_licence(package: &Package, licence: &str) -> Result<(), Failure> {
    let link = package.manifest_path.with_file_name(licence);
    match (fs::read(&link), fs::read(crate::root().join(licence))) {
        (Ok(theirs), Ok(ours)) if theirs == ours => Ok(()),
        _ => Err(Failure::new(format!(
            "{} must be a symbolic link to ../../{licence}; on Windows, clone with core.symlinks=true",
            link.display()
        ))),
    }
}
