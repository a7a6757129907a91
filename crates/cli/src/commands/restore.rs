use std::io::{self, Read};
use std::path::PathBuf;

use quoridor_persistence::MAX_SAVE_BYTES;
use quoridor_session::Backup;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::{home, output, source};

/// The largest backup: more than a million games.
const MAX_BYTES: u64 = 1 << 30;

/// Add all that a backup holds to what is here; nothing is removed
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quoridor restore quoridor.backup")]
pub(crate) struct Args {
    /// The file that `quoridor backup` or a screen has written, or - for standard input
    file: PathBuf,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let (mut input, name) = source::open(&args.file)?;
    let refusal =
        |why: &dyn std::fmt::Display| Failure::data(format_args!("cannot restore {name}: {why}"));
    let Some(mut bytes) = read_start(&mut input).map_err(|why| refusal(&why))? else {
        return Err(refusal(&"it is not a backup; `quoridor import` takes a file of games"));
    };
    // Reading a file that is too large could exhaust the memory before it reached the limit.
    let is_too_large = args.file.metadata().is_ok_and(|file| file.len() > MAX_BYTES);
    if !is_too_large {
        input.take(MAX_BYTES).read_to_end(&mut bytes).map_err(|why| refusal(&why))?;
    }
    if is_too_large || bytes.len() as u64 > MAX_BYTES {
        return Err(refusal(&"a backup has at most 1 GiB"));
    }

    let mut session = home::open(bots)?;
    let restored = session.restore(&bytes).map_err(|why| refusal(&why))?;
    restored.problems.iter().for_each(output::error);
    output::line(&restored)?;
    if restored.problems.is_empty() {
        return Ok(());
    }
    output::line("If files were lost here, `quoridor repair` now ends the warnings about them.")?;
    Err(Failure::Reported)
}

/// Reads enough of a file to tell whether it is a backup, and gives those bytes if it is.
pub(super) fn read_start(input: &mut impl Read) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    input.take(2 * MAX_SAVE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(Backup::is_backup(&bytes).then_some(bytes))
}
