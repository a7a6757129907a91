//! Building `quoridor` as it was at a git revision, without touching the working tree or the index.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use quoridor_persistence::FileLock;

use crate::git::{check_out, find_commit, git};
use crate::output::{Failure, note};
use crate::tool::capture;

/// The crates in which a bot spends its time. Leaving the rest unoptimised halves the build.
const HOT_CRATES: [&str; 5] = ["pathfinding", "rules", "bot-api", "engine", "bots"];

/// The program of that revision of the repository at `root`. It is kept under `target/revisions`.
pub(crate) fn build(root: &Path, revision: &str) -> Result<PathBuf, Failure> {
    let commit = find_commit(root, revision)
        .map_err(|why| Failure::new(format!("BOT@REV needs git and a checkout: {why}")))?
        .ok_or_else(|| Failure::wrong_call(format!("git knows no revision {revision:?}")))?;
    let folder = root.join("target").join("revisions");
    let program = folder.join(format!("quoridor-{commit}{EXE_SUFFIX}"));
    if program.exists() {
        return Ok(program);
    }
    if capture(git(root).args(["grep", "--quiet", "serve_ugi", &commit, "--", "*/cli/*"])).is_err()
    {
        let reason = format!("the revision {revision} is too old: it has no `quoridor engine`");
        return Err(Failure::new(reason));
    }
    note(format_args!("Building {revision} ({commit:.10}), once."));
    compile(root, &commit, &folder, &program)
        .map_err(|why| Failure::new(format!("cannot build the revision {revision}: {why}")))?;
    Ok(program)
}

/// All revisions take turns in one folder, so that the libraries they share are compiled once.
fn compile(root: &Path, commit: &str, folder: &Path, program: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let _lock = FileLock::acquire(&folder.join("lock"))?;
    if program.exists() {
        return Ok(());
    }
    let (source, target) = (folder.join("source"), folder.join("build"));
    check_out(root, commit, &source)?;

    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["build", "--release", "--quiet", "--bin", "quoridor", "--target-dir"]).arg(&target);
    cargo.args(["--config", "profile.release.opt-level=0"]);
    for name in HOT_CRATES {
        cargo.args(["--config", &format!("profile.release.package.quoridor-{name}.opt-level=3")]);
    }
    capture(cargo.current_dir(&source).env_remove("CARGO_BUILD_TARGET"))?;

    let partial = program.with_extension("partial");
    fs::copy(target.join("release").join(format!("quoridor{EXE_SUFFIX}")), &partial)?;
    fs::rename(partial, program)?;
    fs::remove_dir_all(source)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commit(root: &Path, main: &str) {
        fs::write(root.join("crates/cli/main.rs"), main).unwrap();
        capture(git(root).args(["add", "."])).unwrap();
        let settings = ["user.name=test", "user.email=", "commit.gpgsign=false"];
        let settings = settings.into_iter().flat_map(|setting| ["-c", setting]);
        capture(git(root).args(settings).args(["commit", "--no-verify", "-m", "Change"])).unwrap();
    }

    #[test]
    #[ignore = "it needs git; `cargo xtask ci regress` runs it"]
    fn each_revision_is_built_apart_from_the_working_tree() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        let manifest = "[workspace]\n[package]\nname = 'quoridor'\n\
                        [[bin]]\nname = 'quoridor'\npath = 'crates/cli/main.rs'";
        fs::create_dir_all(root.join("crates/cli")).unwrap();
        fs::write(root.join("Cargo.toml"), manifest).unwrap();
        fs::write(root.join(".gitignore"), "target").unwrap();
        capture(git(root).arg("init")).unwrap();
        commit(root, "fn main() {}");
        commit(root, "serve_ugi");
        commit(root, r#"fn main() { print!("serve_ugi 1") }"#);
        commit(root, r#"fn main() { print!("serve_ugi 2") }"#);
        fs::write(root.join("crates/cli/main.rs"), "half done").unwrap();

        let says = |revision| capture(&mut Command::new(build(root, revision).unwrap())).unwrap();
        assert_eq!([says("HEAD"), says("HEAD~1")], ["serve_ugi 2", "serve_ugi 1"]);
        assert_eq!(capture(git(root).args(["status", "--short"])).unwrap(), "M crates/cli/main.rs");

        let error = |revision| format!("{:?}", build(root, revision).unwrap_err());
        assert!(error("HEAD~2").contains("cannot build"));
        assert!(error("HEAD~3").contains("too old"));
        assert!(error("--all").contains("knows no revision"));

        fs::remove_dir_all(root.join("target/revisions/build")).unwrap();
        assert_eq!(says("HEAD"), "serve_ugi 2");
        assert!(!root.join("target/revisions/build").exists());
    }
}
