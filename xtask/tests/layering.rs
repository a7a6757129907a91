//! The crates depend on each other only as `docs/architecture.md` allows.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// Each crate, and the crates that it stands on. It may also use whatever those may use.
const LAYERS: &[(&str, &[&str])] = &[
    ("text", &[]),
    ("pathfinding", &[]),
    ("rules", &["pathfinding"]),
    ("bot-api", &["rules"]),
    ("engine", &["bot-api"]),
    ("bots", &["engine"]),
    ("learning", &["bot-api"]),
    ("records", &["rules", "text"]),
    ("review", &["bot-api"]),
    ("puzzles", &["bot-api"]),
    ("persistence", &[]),
    ("session", &["bot-api", "persistence"]),
    ("controls", &["session", "records", "review", "puzzles"]),
    ("protocol", &["bot-api", "text"]),
    ("sim", &["bot-api", "records", "persistence"]),
    ("harness", &["sim", "protocol"]),
    ("cli", &["controls", "bots", "harness"]),
    ("web", &["controls", "bots"]),
    ("python", &["bots", "learning", "protocol", "review", "sim"]),
    ("javascript", &["bots", "learning", "records", "review"]),
    ("trainer", &["engine", "sim"]),
    ("xtask", &["harness", "bots", "puzzles"]),
    ("benches", &["sim", "bots", "session"]),
    ("examples", &[]),
    ("fuzz", &["sim", "bots", "session", "protocol"]),
];

fn may_use(user: &str, used: &str) -> bool {
    let below = LAYERS.iter().filter(|(name, _)| *name == user).flat_map(|(_, below)| *below);
    below.into_iter().any(|&next| next == used || may_use(next, used))
}

/// What is wrong in the output of `cargo metadata`.
fn faults(metadata: &Value) -> Vec<String> {
    let name = |item: &Value| item["name"].as_str().unwrap().replace("quoridor-", "");
    let mut faults = Vec::new();
    for package in metadata["packages"].as_array().unwrap() {
        let user = name(package);
        if !LAYERS.iter().any(|&(known, _)| known == user) {
            faults.push(format!("{user} has no layer"));
        }
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        let ours = dependencies.filter(|used| used["path"].is_string() && used["kind"] != "dev");
        let forbidden = ours.map(name).filter(|used| !may_use(&user, used));
        faults.extend(forbidden.map(|used| format!("{user} uses {used}")));
    }
    faults
}

#[test]
fn every_dependency_is_allowed() {
    for manifest in ["../Cargo.toml", "../crates/trainer/Cargo.toml", "../fuzz/Cargo.toml"] {
        let output = Command::new(env!("CARGO"))
            .args(["metadata", "--format-version=1", "--no-deps", "--manifest-path"])
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(manifest))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(faults(&serde_json::from_slice(&output.stdout).unwrap()), [""; 0]);
    }
}

#[test]
fn a_wrong_dependency_is_found() {
    let metadata = serde_json::json!({"packages": [
        {"name": "quoridor-stranger", "dependencies": []},
        {"name": "quoridor-session", "dependencies": [
            {"name": "quoridor-pathfinding", "path": "p"},
            {"name": "quoridor-bots", "path": "b", "kind": "dev"},
            {"name": "quoridor-engine", "path": "e"},
            {"name": "serde"},
        ]},
    ]});
    assert_eq!(faults(&metadata), ["stranger has no layer", "session uses engine"]);
}
