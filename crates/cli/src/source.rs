//! A file that the command line names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use quoridor_text::excerpt;

use crate::failure::{Failure, Result};

/// The most characters of a file's name that a message repeats.
const MAX_NAME_CHARS: usize = 1000;

/// Opens the file, or for `-` standard input. It also gives what to call it in messages.
pub(crate) fn open(path: &Path) -> Result<(Box<dyn Read>, String)> {
    if path.as_os_str() == "-" {
        return Ok((Box::new(io::stdin()), "standard input".to_owned()));
    }
    let name = excerpt(&path.display().to_string(), MAX_NAME_CHARS);
    let file =
        File::open(path).map_err(|why| Failure::data(format_args!("cannot read {name}: {why}")))?;
    Ok((Box::new(file), name))
}
