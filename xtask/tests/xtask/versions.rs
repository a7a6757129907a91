//! Each tool that judges the code has one exact version, which only `.ci/versions` names. The
//! oldest versions there are those that the packages declare.

use std::fs;
use std::path::{Path, PathBuf};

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

fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(file)
}

fn read(file: &str) -> String {
    fs::read_to_string(path(file)).unwrap()
}

/// The version that a file of `.ci` gives after that text, as a manifest has it: without a last `.0`.
fn pinned(file: &str, prefix: &str) -> String {
    let pins = read(file);
    let version = pins.lines().find_map(|line| line.strip_prefix(prefix)).expect(prefix);
    version.strip_suffix(".0").unwrap_or(version).to_owned()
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

#[test]
fn the_oldest_versions_that_the_packages_declare_are_those_tested() {
    let manifest = read("crates/python/pyproject.toml");
    let floors = manifest.split('"').filter_map(|text| text.split_once(">="));
    let floors: Vec<_> = floors.filter(|&(name, _)| name != "maturin").collect();
    assert_ne!(floors, []);
    for (name, version) in floors {
        let tested = match name {
            "" => pinned(".ci/versions", "OLDEST_PYTHON="),
            _ => pinned(".ci/requirements-oldest.txt", &format!("{name}==")),
        };
        assert_eq!(version, tested, "{name}");
    }

    let manifest = read("crates/javascript/package/package.json");
    let manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
    let node = |major| pinned(".ci/versions", &format!("OLDEST_NODEJS_{major}="));
    assert_eq!(manifest["engines"]["node"], format!("^{} || >={}", node(20), node(22)));
}

#[test]
fn each_runner_is_named_by_its_version() {
    for workflow in fs::read_dir(path(".github/workflows")).unwrap() {
        let file = workflow.unwrap().path();
        let is_unpinned = fs::read_to_string(&file).unwrap().contains("-latest");
        assert!(!is_unpinned, "{} has a runner that changes by itself", file.display());
    }
}
