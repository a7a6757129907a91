//! Rustdoc's JSON, which describes a library to the tools that compare interfaces.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Package;

use crate::output::Failure;
use crate::package;
use crate::tool::Tool;

pub(crate) const FOLDER: &str = "target/semver";

/// Which items the JSON describes.
#[derive(Clone, Copy)]
pub(crate) enum Items {
    Public,
    /// The private and the hidden ones too.
    All,
}

pub(crate) fn stable_features(package: &Package) -> impl Iterator<Item = &String> {
    package.features.keys().filter(|feature| !feature.starts_with("unstable-"))
}

/// Describes those libraries, with their stable features, as that workspace has them. Returns the
/// folder, of that name, which has a file for each.
pub(crate) fn document(
    workspace: &Path,
    libraries: &[Package],
    items: Items,
    name: &str,
) -> Result<PathBuf, Failure> {
    let target = crate::root().join(FOLDER).join("build");
    let cargo = |line| {
        Tool::new(line)
            .args([Path::new("--manifest-path"), &workspace.join("Cargo.toml")])
            .args(libraries.iter().map(package::flag))
            .env("CARGO_TARGET_DIR", &target)
    };
    // Workspaces share their dependencies, but cargo would also take one's crates for the other's.
    cargo("cargo clean --quiet --locked").run()?;
    let features = libraries.iter().flat_map(|package| {
        stable_features(package).map(|feature| format!("--features={}/{feature}", package.name))
    });
    let more = match items {
        Items::Public => "",
        Items::All => "--document-private-items --document-hidden-items",
    };
    cargo("cargo doc --quiet --locked --no-deps --lib")
        .args(features)
        .env("RUSTC_BOOTSTRAP", "1")
        .env(
            "RUSTDOCFLAGS",
            format!("-Zunstable-options --output-format=json --cap-lints=allow {more}"),
        )
        .run()?;
    let folder = target.with_file_name(name);
    _ = fs::remove_dir_all(&folder);
    fs::rename(target.join("doc"), &folder)
        .map_err(|why| Failure::new(format!("cannot write {}: {why}", folder.display())))?;
    Ok(folder)
}
