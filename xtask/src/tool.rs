//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use xshell::{Cmd, Shell, cmd};

use crate::output::Failure;

/// The workspace's folder. Cargo's variable is read at run time where it is set, since a binary in
/// a shared target folder may have been built from another checkout.
pub(crate) fn root() -> PathBuf {
    let xtask = env::var_os("CARGO_MANIFEST_DIR");
    let xtask = Path::new(xtask.as_deref().unwrap_or(env!("CARGO_MANIFEST_DIR").as_ref()));
    xtask.parent().unwrap_or(xtask).into()
}

/// A shell in that folder of the workspace.
pub(crate) fn shell_in(folder: &str) -> Shell {
    let shell = Shell::new().expect("cargo has started this in a folder that exists");
    shell.change_dir(root().join(folder));
    shell
}

pub(crate) fn shell() -> Shell {
    shell_in("")
}

pub(crate) fn put_first_on_path(shell: &Shell, folder: &Path) {
    let usual = env::var_os("PATH").unwrap_or_default();
    if let Ok(path) = env::join_paths([folder.into()].into_iter().chain(env::split_paths(&usual))) {
        shell.set_var("PATH", path);
    }
}

/// Shows the command, and runs it.
#[expect(clippy::needless_pass_by_value, reason = "a command is written where it is run")]
pub(crate) fn execute(command: Cmd<'_>) -> Result<(), Failure> {
    command.run().map_err(Failure::new)
}

/// Writes a file of the workspace, whole or not at all.
pub(crate) fn replace_file(file: &str, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let path = root().join(file);
    quoridor_persistence::replace_file(&path, &path.with_extension("draft"), bytes.as_ref())
        .map_err(|why| Failure::new(format!("cannot write {file}: {why}")))
}

/// What the command prints, or else its complaint.
pub(crate) fn capture(command: &mut Command) -> io::Result<String> {
    let output = command.output()?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(io::Error::other(text(&output.stderr)))
    }
}

/// Builds `quoridor` and `quoridor-server` in `target/debug`, for tests in other languages.
pub(crate) fn build_program() -> Result<(), Failure> {
    // With a test, the features are those of `cargo test`, so nothing is compiled a second time.
    let sh = shell();
    execute(cmd!(
        sh,
        "cargo build --workspace --bin quoridor --bin quoridor-server --test cli --locked --target-dir target"
    ))
}
