//! Comparing the libraries' public items with those of the last release.
//!
//! Left to itself, cargo-semver-checks compiles every dependency twice for each library. Here it is
//! handed rustdoc's JSON, which is made once for each side. What it cannot see that way, a crate or
//! a feature or a re-export that has gone, is looked for here.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::Value;

use crate::git;
use crate::output::{Failure, note};
use crate::package::{self, Package};
use crate::tool::Tool;

/// The file that names the last release's commit.
const RELEASED: &str = ".ci/released";
const FOLDER: &str = "target/semver";
const RUSTDOC_FLAGS: &str = "-Zunstable-options --output-format=json --document-private-items \
                             --document-hidden-items --cap-lints=allow";

pub(crate) fn check() -> Result<(), Failure> {
    Tool::new("cargo-semver-checks --version").run()?;
    let (root, source) = (crate::root(), crate::root().join(FOLDER).join("source"));
    check_out_release(&root, &source)?;
    let mut released = package::published(&source)?;
    released.retain(|package| package.library().is_some());
    refuse(&lost_packages_and_features(&released, &package::published(&root)?))?;

    let before = document(&source, &released, "before")?;
    let after = document(&root, &released, "after")?;
    let mut breaks = Vec::new();
    for library in released.iter().filter_map(Package::library) {
        note(library);
        let [before, after] = [&before, &after].map(|side| side.join(format!("{library}.json")));
        let (old, new) = (exports(&before)?, exports(&after)?);
        breaks.extend(old.difference(&new).map(|name| format!("{library}::{name} is gone")));
        // A minor release may add and may not break, whatever the version numbers say.
        let tool = Tool::new("cargo semver-checks --release-type minor")
            .args([Path::new("--baseline-rustdoc"), &before])
            .args([Path::new("--current-rustdoc"), &after]);
        if tool.run().is_err() {
            breaks.push(format!("{library} fails cargo-semver-checks"));
        }
    }
    refuse(&breaks)
}

fn refuse(breaks: &[String]) -> Result<(), Failure> {
    if breaks.is_empty() {
        return Ok(());
    }
    Err(Failure::new(format!("since the commit in {RELEASED}:\n  {}", breaks.join("\n  "))))
}

fn check_out_release(root: &Path, source: &Path) -> Result<(), Failure> {
    let failure = |why| Failure::new(format!("cannot check out the commit in {RELEASED}: {why}"));
    let text = fs::read_to_string(root.join(RELEASED)).map_err(failure)?;
    let revision = text.trim();
    let commit = git::find_commit(root, revision).map_err(failure)?.ok_or_else(|| {
        Failure::new(format!(
            "this clone lacks {revision:?}, the commit in {RELEASED}; \
             if it is shallow, run `git fetch --unshallow`"
        ))
    })?;
    git::check_out(root, &commit, source).map_err(failure)
}

fn stable_features(package: &Package) -> impl Iterator<Item = &String> {
    package.features.keys().filter(|feature| !feature.starts_with("unstable-"))
}

fn lost_packages_and_features(released: &[Package], current: &[Package]) -> Vec<String> {
    let mut lost = Vec::new();
    for old in released {
        let name = &old.name;
        let Some(new) = current.iter().find(|new| new.name == *name && new.library().is_some())
        else {
            lost.push(format!("{name} is no longer a published library"));
            continue;
        };
        for feature in stable_features(old) {
            let Some(turns_on) = new.features.get(feature) else {
                lost.push(format!("{name}/{feature} is gone"));
                continue;
            };
            let dropped = stable_features(old)
                .filter(|other| old.features[feature].contains(other) && !turns_on.contains(other));
            lost.extend(dropped.map(|other| format!("{name}/{feature} no longer has {other}")));
        }
    }
    lost
}

/// Documents the released libraries, with their released features, as that workspace has them.
/// Returns the folder of JSON files.
fn document(workspace: &Path, released: &[Package], side: &str) -> Result<PathBuf, Failure> {
    let target = crate::root().join(FOLDER).join("build");
    let cargo = |line| {
        Tool::new(line)
            .args([Path::new("--manifest-path"), &workspace.join("Cargo.toml")])
            .args(released.iter().map(Package::flag))
            .env("CARGO_TARGET_DIR", &target)
    };
    // The sides share their dependencies, but cargo would also take one's crates for the other's.
    cargo("cargo clean --quiet --locked").run()?;
    let features = released.iter().flat_map(|package| {
        stable_features(package).map(|feature| format!("--features={}/{feature}", package.name))
    });
    cargo("cargo doc --quiet --locked --no-deps --lib")
        .args(features)
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTDOCFLAGS", RUSTDOC_FLAGS)
        .run()?;
    let folder = target.with_file_name(side);
    let _ = fs::remove_dir_all(&folder);
    fs::rename(target.join("doc"), &folder)
        .map_err(|why| Failure::new(format!("cannot write {}: {why}", folder.display())))?;
    Ok(folder)
}

/// The public names at the root of the library that a JSON file documents, with those that it takes
/// from other crates.
fn exports(path: &Path) -> Result<BTreeSet<String>, Failure> {
    let names = fs::read(path).and_then(|bytes| {
        let rustdoc: Value = serde_json::from_slice(&bytes)?;
        let item = |id: &Value| &rustdoc["index"][id.to_string()];
        let name = |item: &Value| {
            item["name"].as_str().or(item["inner"]["use"]["name"].as_str()).map(String::from)
        };
        let ids = item(&rustdoc["root"])["inner"]["module"]["items"].as_array();
        let public = |item: &&Value| item["visibility"] == "public";
        ids.and_then(|ids| ids.iter().map(item).filter(public).map(name).collect())
            .ok_or_else(|| io::Error::other("rustdoc's format has changed"))
    });
    names.map_err(|why| Failure::new(format!("cannot read {}: {why}", path.display())))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn library(name: &str, features: &Value) -> Package {
        let targets = json!([{"name": name, "kind": ["lib"]}]);
        let package =
            json!({"name": name, "features": features, "manifest_path": "", "targets": targets});
        serde_json::from_value(package).unwrap()
    }

    #[test]
    fn crates_and_stable_features_may_come_but_not_go() {
        let few = [library("a", &json!({"default": [], "disk": [], "unstable-x": []}))];
        let many = [
            library("a", &json!({"default": ["disk"], "disk": [], "serde": []})),
            library("b", &json!({})),
        ];
        assert_eq!(lost_packages_and_features(&few, &many), [""; 0]);
        assert_eq!(
            lost_packages_and_features(&many, &few),
            [
                "a/default no longer has disk",
                "a/serde is gone",
                "b is no longer a published library"
            ]
        );
    }

    #[test]
    fn a_missing_commit_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        if git::git(root).arg("init").output().is_err() {
            return note("skipped: git is not installed");
        }
        fs::create_dir(root.join(".ci")).unwrap();
        fs::write(root.join(RELEASED), format!("{}\n", "7".repeat(40))).unwrap();
        let failure = format!("{:?}", check_out_release(root, &root.join("source")).unwrap_err());
        assert!(failure.contains("7777") && failure.contains("--unshallow"), "{failure}");
    }
}
