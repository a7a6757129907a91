//! Files of JSON that carry the number of their format, and that are replaced whole.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use quoridor_persistence::replace_file;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;

const MAX_BYTES: u64 = 4 << 20;

/// Reads a file of that format.
pub(crate) fn read<T: DeserializeOwned>(path: &Path, format: u32) -> Result<T, Error> {
    let bytes = read_bytes(path)?;
    refuse_other_format(path, &bytes, format)?;
    serde_json::from_slice(&bytes).map_err(|cause| Error::data(path, cause))
}

/// Refuses if the file says that it has another format. A missing or damaged one says nothing.
pub(crate) fn check_replaceable(path: &Path, format: u32) -> Result<(), Error> {
    read_bytes(path).map_or(Ok(()), |bytes| refuse_other_format(path, &bytes, format))
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(Error::io("read", path))? as u64 > MAX_BYTES {
        return Err(Error::data(path, format!("it has more than {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

fn refuse_other_format(path: &Path, bytes: &[u8], known: u32) -> Result<(), Error> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    match serde_json::from_slice(bytes) {
        Ok(Header { format }) if format != known => {
            let advice = if format > known { "; a newer version wrote it" } else { "" };
            Err(Error::data(
                path,
                format!("this version reads format {known}, not {format}{advice}"),
            ))
        }
        _ => Ok(()),
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("plain data with text keys serializes") + "\n"
}

/// Replaces a file, so that a kill leaves the old one or the new one.
pub(crate) fn write_whole(path: &Path, text: &str) -> Result<(), Error> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    replace_file(path, partial.as_ref(), text.as_bytes()).map_err(Error::io("write", path))
}
