//! The files that the controls ask for: one to save games in, and one to import.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::output::quoted;

/// The largest file that the full screen imports. `quoridor import` takes any.
const MAX_BYTES: u64 = 32 << 20;

/// Saves the text in the current folder, under that name or, if it is taken, one with a number. It
/// gives a sentence that says where, or why not.
pub(super) fn save(name: &str, text: &str) -> Result<String, String> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
    let mut path = PathBuf::from(name);
    for number in 2.. {
        match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
            Ok(()) => break,
            Err(why) if why.kind() == ErrorKind::AlreadyExists => {
                path = format!("{stem}-{number}.{extension}").into();
            }
            Err(why) => return Err(format!("Cannot save {}: {why}.", path.display())),
        }
    }
    Ok(format!("Saved as {} in the current folder.", path.display()))
}

/// The bytes of the file whose name was typed, or a sentence that says why not.
pub(super) fn read(typed: &str) -> Result<Vec<u8>, String> {
    read_file(&path_of(typed.trim()))
        .map_err(|why| format!("Cannot read {}: {why}.", quoted(typed)))
}

/// A terminal quotes the name of a file that is dropped on it, and people write `~` as in a shell.
fn path_of(typed: &str) -> PathBuf {
    let unquoted =
        shlex::split(typed).filter(|words| words.len() == 1 && !Path::new(typed).exists());
    let name = unquoted.as_ref().map_or(typed, |words| &words[0]);
    match (name.strip_prefix("~/"), etcetera::home_dir()) {
        (Some(rest), Ok(home)) => home.join(rest),
        _ => name.into(),
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("it has more than 32 MiB; `quoridor import` takes it"));
    }
    Ok(bytes)
}
