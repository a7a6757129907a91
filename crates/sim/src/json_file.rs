//! Files of JSON that carry the number of their format, and that are replaced whole.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use quoridor_persistence::replace_file;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;

pub(crate) const MAX_MIB: u64 = 4;

/// Reads a file of that format.
pub(crate) fn read<T: DeserializeOwned>(path: &Path, format: u32) -> Result<T, Error> {
    let bytes = read_bytes(path, MAX_MIB)?;
    refuse_other_format(path, &bytes, format)?;
    serde_json::from_slice(&bytes).map_err(|cause| Error::data(path, cause))
}

/// Refuses if the file says that it has another format. A missing or damaged one says nothing.
pub(crate) fn check_replaceable(path: &Path, format: u32) -> Result<(), Error> {
    read_bytes(path, MAX_MIB).map_or(Ok(()), |bytes| refuse_other_format(path, &bytes, format))
}

pub(crate) fn read_bytes(path: &Path, max_mib: u64) -> Result<Vec<u8>, Error> {
    let (mut bytes, most) = (Vec::new(), max_mib << 20);
    let read = File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    if read.map_err(Error::io("read", path))? as u64 > most {
        return Err(Error::data(path, format!("it has more than {max_mib} MiB")));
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
            let reason = format!("this version reads format {known}, not {format}{advice}");
            Err(Error::data(path, reason))
        }
        _ => Ok(()),
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("plain data with text keys serializes") + "\n"
}

pub(crate) fn write(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    write_whole(path, &to_json(value))
}

/// Replaces a file, so that a kill leaves the old one or the new one.
pub(crate) fn write_whole(path: &Path, text: &str) -> Result<(), Error> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    replace_file(path, partial.as_ref(), text.as_bytes()).map_err(Error::io("write", path))
}
