//! The crates depend on each other only as `docs/architecture.md` allows.

use std::path::Path;

use cargo_metadata::{DependencyKind, MetadataCommand};

/// Each crate, and the crates that it stands on. It may also use whatever those may use.
const LAYERS: &[(&str, &[&str])] = &[
    ("text", &[]),
    ("pathfinding", &[]),
    ("rules", &["pathfinding"]),
    ("bot-api", &["rules"]),
    ("openings", &["bot-api"]),
    ("engine", &["openings"]),
    ("bots", &["engine"]),
    ("learning", &["bot-api"]),
    ("records", &["rules", "text"]),
    ("review", &["bot-api"]),
    ("puzzles", &["bot-api"]),
    ("persistence", &[]),
    ("session", &["bot-api", "persistence", "records"]),
    ("online", &["session"]),
    ("server", &["online"]),
    ("controls", &["online", "openings", "review", "puzzles"]),
    ("protocol", &["bot-api", "text"]),
    ("sim", &["bot-api", "records", "persistence"]),
    ("harness", &["sim", "protocol"]),
    ("cli", &["controls", "bots", "harness"]),
    ("quoridor", &["cli", "learning"]),
    ("web", &["controls", "bots"]),
    ("python", &["bots", "learning", "protocol", "review", "sim"]),
    ("javascript", &["bots", "controls", "learning"]),
    ("trainer", &["engine", "sim"]),
    ("xtask", &["harness", "bots", "puzzles"]),
    ("benches", &["sim", "bots", "session"]),
    ("examples", &[]),
    ("fuzz", &["sim", "bots", "online", "protocol"]),
];

fn may_use(user: &str, used: &str) -> bool {
    let below = LAYERS.iter().filter(|(name, _)| *name == user).flat_map(|(_, below)| *below);
    below.into_iter().any(|&next| next == used || may_use(next, used))
}

/// What is wrong with a crate that uses those of ours.
fn faults(user: &str, used: &[&str]) -> Vec<String> {
    if !LAYERS.iter().any(|&(known, _)| known == user) {
        return vec![format!("{user} has no layer")];
    }
    let forbidden = used.iter().filter(|used| !may_use(user, used));
    forbidden.map(|used| format!("{user} uses {used}")).collect()
}

fn short_name(name: &str) -> &str {
    name.trim_start_matches("quoridor-")
}

#[test]
fn every_dependency_is_allowed() {
    for manifest in ["../Cargo.toml", "../crates/trainer/Cargo.toml", "../fuzz/Cargo.toml"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(manifest);
        for package in MetadataCommand::new().no_deps().manifest_path(path).exec().unwrap().packages
        {
            let ours = package.dependencies.iter().filter(|used| used.path.is_some());
            let used = ours.filter(|used| used.kind != DependencyKind::Development);
            let used: Vec<_> = used.map(|used| short_name(&used.name)).collect();
            assert_eq!(faults(short_name(&package.name), &used), [""; 0]);
        }
    }
}

#[test]
fn a_wrong_dependency_is_found() {
    assert_eq!(faults("stranger", &[]), ["stranger has no layer"]);
    assert_eq!(faults("session", &["pathfinding", "engine"]), ["session uses engine"]);
}
