//! Reading a repository's history, without touching its working tree or its index.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

use crate::tool::capture;

/// The commit that a revision names, if git knows one. An error means there is no git or checkout.
pub(crate) fn find_commit(root: &Path, revision: &str) -> io::Result<Option<String>> {
    capture(git(root).args(["rev-parse", "--git-dir"]))?;
    let verify =
        |name: &str| capture(git(root).args(["rev-parse", "--verify", "--end-of-options", name]));
    // In two steps, since a suffix would become part of a search such as `:/text`.
    Ok(verify(revision).and_then(|object| verify(&format!("{object}^{{commit}}"))).ok())
}

/// Writes every file anew, so that cargo takes none for that of another revision.
pub(crate) fn check_out(root: &Path, commit: &str, source: &Path) -> io::Result<()> {
    match fs::remove_dir_all(source) {
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => fs::create_dir_all(source)?,
    }
    let step = |arguments: &[&str]| {
        let mut git = git(root);
        git.env("GIT_INDEX_FILE", source.join(".index")).arg("--work-tree").arg(source);
        capture(git.args(["-c", "core.sparseCheckout=false"]).args(arguments))
    };
    step(&["read-tree", commit])?;
    step(&["checkout-index", "--all"]).map(drop)
}

pub(crate) fn git(root: &Path) -> Command {
    let mut git = Command::new("git");
    // A git hook sets these for its own repository.
    git.current_dir(root).env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
    git
}
