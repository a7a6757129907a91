//! `cargo xtask` and `cargo run --release` share what they compile.
#![cfg(target_os = "linux")]

use std::collections::BTreeSet;
use std::process::Command;

/// Each package that those of `selection` use, with its features.
fn packages(selection: &str) -> BTreeSet<String> {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--locked", "--edges=normal,build", "--prefix=none", "--format={p} {f}"])
        .arg(selection)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let tree = String::from_utf8(output.stdout).unwrap();
    tree.lines().map(|line| line.trim_end_matches(" (*)").to_owned()).collect()
}

#[test]
fn xtask_asks_for_the_features_of_the_whole_workspace() {
    // Without `--package`, `cargo run` takes the features that any member asks for.
    let (xtask, workspace) = (packages("--package=xtask"), packages("--workspace"));
    let compiled_twice: Vec<_> = xtask.difference(&workspace).collect();
    assert!(compiled_twice.is_empty(), "add features in xtask/Cargo.toml: {compiled_twice:#?}");
}
