use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::restore::read_start;
use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::output::{self, count, quoted};
use crate::{files, home, kept};

/// Write your games, statistics, ratings, puzzles and analyses to one file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quoridor backup quoridor.backup")]
pub(crate) struct Args {
    /// The file, for `quoridor restore` here or on another device, or - for standard output
    file: PathBuf,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let mut session = home::read(bots)?;
    let backup = session.backup();
    if args.file.as_os_str() == "-" {
        if io::stdout().is_terminal() {
            return Err(Failure::usage("a backup is not text; name a file, or use a pipe"));
        }
        io::stdout().write_all(&backup.bytes).and_then(|()| io::stdout().flush())?;
        return kept::check_readable(&backup.problems);
    }

    let name = quoted(&args.file.display().to_string());
    let cannot_write = |why| Failure::data(format_args!("cannot write {name}: {why}"));
    if let Err(why) = check_replaceable(&args.file, backup.problems.is_empty()) {
        backup.problems.iter().for_each(output::error);
        return Err(cannot_write(why));
    }
    files::replace(&args.file, &backup.bytes).map_err(cannot_write)?;
    let (games, analyses) = (count(backup.games, "game"), count(backup.analyses, "analysis"));
    output::line(format_args!("{name} holds {games} and {analyses}, with your results."))?;
    if let open @ 1.. = session.online_games().open().count() {
        let games = count(open, "open game");
        output::line(format_args!("It also has your seat in {games}, so keep it to yourself."))?;
    }
    kept::check_readable(&backup.problems)
}

/// Only a backup is written over, and only by a complete one: it may be all that is left of something.
fn check_replaceable(path: &Path, is_complete: bool) -> io::Result<()> {
    let reason = match path.metadata() {
        Err(_) => return Ok(()),
        Ok(found) if !found.is_file() => "it is not a regular file",
        Ok(found) if found.len() == 0 => return Ok(()),
        Ok(_) if read_start(&mut File::open(path)?)?.is_none() => "it exists, and is not a backup",
        Ok(_) if is_complete => return Ok(()),
        Ok(_) => "an incomplete backup does not replace another; name a new file",
    };
    Err(io::Error::other(reason))
}
