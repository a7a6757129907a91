//! Each tool that judges the code has one exact version, which only `.ci/versions` names.

use std::fs;
use std::path::Path;

/// The files that install or run such a tool.
const USERS: [&str; 6] = [
    ".ci/run",
    ".github/actions/rust/action.yml",
    ".github/workflows/audit.yml",
    ".github/workflows/ci.yml",
    ".github/workflows/pages.yml",
    ".github/workflows/release.yml",
];

/// Ways for a workflow to get a tool in another version than the pinned one.
const OTHER_SOURCES: [&str; 6] = [
    "toolchain@stable",
    "setup-node",
    "setup-python",
    "actionlint@",
    "pip install",
    "pipx install",
];

fn read(file: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(file)).unwrap()
}

#[test]
fn each_version_is_exact_used_and_named_once() {
    let versions = read(".ci/versions");
    let pins: Vec<_> = versions.lines().filter_map(|line| line.split_once('=')).collect();
    assert_ne!(pins, []);
    for (tool, version) in pins {
        let numbers: Result<Vec<u32>, _> = version.split('.').map(str::parse).collect();
        assert_eq!(numbers.map(|numbers| numbers.len()), Ok(3), "{tool}={version} is not exact");
        assert!(read(".ci/run").contains(&format!("${tool}")), ".ci/run does not use {tool}");
        for file in USERS {
            assert!(!read(file).contains(version), "{file} repeats the version of {tool}");
        }
    }
}

#[test]
fn no_workflow_gets_a_tool_in_another_way() {
    for file in USERS {
        for source in OTHER_SOURCES {
            assert!(!read(file).contains(source), "{file} has `{source}`; use .ci/versions");
        }
    }
}
