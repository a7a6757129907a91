//! What the profile keeps: picking one thing by its number, and telling what cannot be read.

use crate::failure::{Failure, Result};
use crate::home;
use crate::output::{self, count};

/// The item with that number, from 1. `problems` say why some are missing from the list.
pub(crate) fn pick<T>(number: usize, items: Vec<T>, problems: &[String], noun: &str) -> Result<T> {
    let all = count(items.len(), if noun == "game" { "finished game" } else { noun });
    if let Some(item) = number.checked_sub(1).and_then(|index| items.into_iter().nth(index)) {
        return Ok(item);
    }
    check_readable(problems)?;
    Err(Failure::data(format_args!("there is no {noun} {number}; you have {all}")))
}

/// Reports what of the profile cannot be read, and fails if there is anything.
pub(crate) fn check_readable(problems: &[String]) -> Result<()> {
    if problems.is_empty() {
        return Ok(());
    }
    problems.iter().for_each(output::error);
    Err(Failure::data(format_args!(
        "not everything in {} can be read; `quoridor restore` brings back what a backup has, \
         and `quoridor repair` then ends this warning",
        home::folder()?.display()
    )))
}
