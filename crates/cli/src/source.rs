//! A file or a link that the command line names.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use quoridor_records::Link;
use quoridor_text::excerpt;

use crate::failure::{Failure, Result};

/// The most characters of a file's name that a message repeats.
const MAX_NAME_CHARS: usize = 1000;

/// Opens the file, for `-` standard input, or a link that is no file's name. It also gives what to
/// call it in messages.
pub(crate) fn open(path: &Path) -> Result<(Box<dyn Read>, String)> {
    if path.as_os_str() == "-" {
        return Ok((Box::new(io::stdin()), "standard input".to_owned()));
    }
    let name = excerpt(&path.display().to_string(), MAX_NAME_CHARS);
    if path.is_dir() {
        return Err(Failure::data(format_args!("cannot read {name}: it is a folder")));
    }
    match (File::open(path), path.to_str().and_then(link)) {
        (Ok(file), _) => Ok((Box::new(file), name)),
        (Err(_), Some(link)) => {
            Ok((Box::new(Cursor::new(link?.to_string())), "the link".to_owned()))
        }
        (Err(why), None) => Err(Failure::data(format_args!("cannot read {name}: {why}"))),
    }
}

/// The link that an argument is, if it is shaped like one. Here one move alone is a link too.
fn link(argument: &str) -> Option<Result<Link>> {
    let found = Link::find(argument)
        .or_else(|| argument.parse().ok().filter(|_| !argument.is_empty()).map(Ok))?;
    Some(found.map_err(|why| Failure::data(format_args!("bad link: {why}"))))
}
