//! Comparing the libraries' public items with those of the last release.
//!
//! Left to itself, cargo-semver-checks compiles every dependency twice for each library. Here it is
//! handed rustdoc's JSON, which is made once for each side. What it cannot see that way, a crate or
//! a feature that has gone, is looked for here.

use std::fs;
use std::path::Path;

use cargo_metadata::Package;

use crate::git;
use crate::output::{Failure, note};
use crate::package::{self, library};
use crate::rustdoc::{FOLDER, Items, document, stable_features};
use crate::tool::Tool;

/// The file that names the last release's commit.
const RELEASED: &str = ".ci/released";

pub(crate) fn check() -> Result<(), Failure> {
    Tool::new("cargo-semver-checks --version").run()?;
    let (root, source) = (crate::root(), crate::root().join(FOLDER).join("source"));
    check_out_release(&root, &source)?;
    let mut released = package::published(&source)?;
    released.retain(|package| library(package).is_some());
    refuse(&lost_packages_and_features(&released, &package::published(&root)?))?;

    let before = document(&source, &released, Items::All, "before")?;
    let after = document(&root, &released, Items::All, "after")?;
    let mut breaks = Vec::new();
    for library in released.iter().filter_map(library) {
        note(library);
        let [before, after] = [&before, &after].map(|side| side.join(format!("{library}.json")));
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

fn lost_packages_and_features(released: &[Package], current: &[Package]) -> Vec<String> {
    let mut lost = Vec::new();
    for old in released {
        let name = &old.name;
        let Some(new) = current.iter().find(|new| new.name == *name && library(new).is_some())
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

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn library(name: &str, features: &Value) -> Package {
        let package = json!({
            "name": name, "version": "0.1.0", "id": name, "dependencies": [], "manifest_path": "",
            "features": features, "targets": [{"name": name, "kind": ["lib"], "src_path": ""}],
        });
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
    #[ignore = "it needs git; `cargo xtask ci semver` runs it"]
    fn a_missing_commit_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        git::git(root).arg("init").output().unwrap();
        fs::create_dir(root.join(".ci")).unwrap();
        fs::write(root.join(RELEASED), format!("{}\n", "7".repeat(40))).unwrap();
        let failure = format!("{:?}", check_out_release(root, &root.join("source")).unwrap_err());
        assert!(failure.contains("7777") && failure.contains("--unshallow"), "{failure}");
    }
}
