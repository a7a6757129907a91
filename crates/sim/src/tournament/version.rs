//! Telling whether a bot is still the one that played its games.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::roster::Entrant;
use crate::code::PROGRAM;
use crate::digest::Digest;

/// Digests of all that decides how a bot plays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    /// Of its command and the files that this names. For a bot of this program, of the program.
    pub(super) command: String,
    /// Of all else in its folder, which the bot may write to itself.
    pub(super) folder: String,
}

impl Fingerprint {
    /// `files` are those of its command. `ours` are the tournament's own, which may lie in its folder.
    pub(super) fn of(entrant: &Entrant, files: Option<Vec<PathBuf>>, ours: &[&Path]) -> Self {
        let program = if files.is_none() { PROGRAM.as_str() } else { "" };
        let mut command =
            Digest::of_files(files.into_iter().flatten().filter(|file| file.is_file()));
        command.add_text(&entrant.bot);
        command.add_text(program);

        let root = fs::canonicalize(&entrant.folder).unwrap_or_else(|_| entrant.folder.clone());
        let ours: Vec<_> = ours.iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
        let files = if entrant.owns_folder { files_in(&root, &ours) } else { Vec::new() };
        let mut folder = Digest::of_files(files.iter().cloned());
        for file in files.iter().filter_map(|file| file.strip_prefix(&root).ok()) {
            folder.add_text(&file.to_string_lossy());
        }
        Self { command: command.to_string(), folder: folder.to_string() }
    }
}

/// Every file below a folder, in order. It leaves out what is hidden, Python's caches, and folders that
/// are only linked.
fn files_in(root: &Path, skipped: &[PathBuf]) -> Vec<PathBuf> {
    let (mut files, mut folders) = (Vec::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name(), entry.path());
            if name.as_encoded_bytes().starts_with(b".")
                || name == "__pycache__"
                || skipped.contains(&path)
            {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.is_file() {
                files.push(path);
            }
        }
    }
    files.sort();
    files
}
