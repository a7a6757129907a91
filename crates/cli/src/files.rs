//! The files that the controls ask for: one to save, and one to import or restore.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use quoridor_controls::{Controls, Request, Tone};
use quoridor_persistence::{create_private_file, replace_private_file};

use crate::output::quoted;

/// The largest file that the full screen reads. The commands take larger ones.
const MAX_BYTES: u64 = 32 << 20;

/// What the controls want that each frontend does in its own way.
pub(crate) enum Wanted {
    /// The person is to name a file.
    File,
    Copy(String),
}

/// Saves any file that the controls have asked to save, and tells them how that went.
pub(crate) fn answer_request(controls: &mut Controls) -> Option<Wanted> {
    let (name, bytes, replaces) = match controls.take_request()? {
        Request::SaveFile { name, bytes, replaces } => (name, bytes, replaces),
        Request::Copy(text) => return Some(Wanted::Copy(text)),
        Request::ChooseFile => return Some(Wanted::File),
    };
    let saved = if replaces {
        replace(Path::new(&name), &bytes).map(|()| (name.clone(), ""))
    } else {
        save_beside(&name, &bytes).map(|name| (name, " in the current folder"))
    };
    match saved {
        Ok((file, place)) => {
            if Path::new(&file).extension().is_some_and(|it| it == "txt") {
                controls.saved_as(&file);
            }
            controls.tell(Tone::News, &format!("Saved as {file}{place}."));
        }
        Err(why) => controls.tell(Tone::Refusal, &format!("Cannot save {name}: {why}.")),
    }
    None
}

/// Writes a file so that a crash or a full disk leaves the old one, if there was one.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a symbolic link, the file that it leads to is the one to replace.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let temporary = path.with_file_name(format!(".quoridor-{}.tmp", std::process::id()));
    replace_private_file(&path, &temporary, bytes)
}

/// Saves the bytes in the current folder, under that name or, if it is taken, one with a number.
fn save_beside(name: &str, bytes: &[u8]) -> io::Result<String> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
    let mut name = name.to_owned();
    let mut number = 1;
    loop {
        match create_private_file(name.as_ref()).and_then(|mut file| file.write_all(bytes)) {
            Err(why) if why.kind() == ErrorKind::AlreadyExists => {
                number += 1;
                name = format!("{stem}-{number}.{extension}");
            }
            written => return written.map(|()| name),
        }
    }
}

/// The bytes of the file whose name was typed, or a sentence that says why not.
pub(crate) fn read(typed: &str) -> Result<Vec<u8>, String> {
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
        return Err(io::Error::other(
            "it has more than 32 MiB; `quoridor import` or `restore` takes it",
        ));
    }
    Ok(bytes)
}
