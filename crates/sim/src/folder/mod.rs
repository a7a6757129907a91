//! The folder of a run: what it is (`run.json`), its games (`games.jsonl`, and as records
//! `games.txt`) and its reports. `docs/formats.md` describes it.

mod journal;
mod manifest;
mod merge;
mod records;
mod reports;
mod row;

use std::fs::{self, TryLockError};
use std::path::Path;

use quoridor_persistence::FileLock;

pub(crate) use journal::Journal;
use manifest::MANIFEST;
pub(crate) use manifest::Manifest;
pub use merge::merge;
use records::RECORDS;
pub(crate) use records::RecordsWriter;
use reports::REPORTS;
pub(crate) use row::{Row, parse_game};

use crate::Error;
use crate::code::Code;
use crate::json_lines::{BUFFER_BYTES, GAMES};
use crate::recheck::{Finding, sample_digests};
use crate::referee::Referee;

/// Makes a folder if need be, and keeps other processes out of it while the lock lives.
pub(crate) fn lock(folder: &Path) -> Result<FileLock, Error> {
    fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
    FileLock::try_acquire(&folder.join(".lock")).map_err(|error| match error {
        TryLockError::WouldBlock => Error::data(folder, "another run is writing to it"),
        TryLockError::Error(cause) => Error::io("write in", folder)(cause),
    })
}

/// Begins `run` in a folder, or takes over the games that there are. That needs bots that are shown
/// to be the same, or else `resume`. `run` is then what the folder says of it.
///
/// A folder that is refused is left as it was.
pub(crate) fn claim(
    folder: &Path,
    run: &mut Manifest,
    referee: &mut Referee<'_>,
    resume: bool,
) -> Result<FileLock, Error> {
    let stray = || REPORTS.into_iter().chain([GAMES, RECORDS]).find(|it| folder.join(it).exists());
    if run.find_in(folder)?.is_none()
        && let Some(file) = stray()
    {
        return Err(Error::taken(folder, format!("it has a {file} but no {MANIFEST}")));
    }
    let lock = lock(folder)?;
    if run.repeatable && run.shard.is_some() {
        run.sample = sample_digests(referee);
    }
    run.code = Code::of(referee);

    let schedule = &referee.plan.schedule;
    let journal = || Journal::new(folder, schedule, BUFFER_BYTES);
    let mut stored = match run.find_in(folder)? {
        Some(stored) if folder.join(GAMES).exists() && journal().next().transpose()?.is_some() => {
            stored
        }
        _ => return run.write(folder).map(|()| lock),
    };
    let finding = match Finding::of_samples(&stored.sample, &run.sample) {
        _ if !(stored.repeatable && run.repeatable) => {
            Finding::without_games(&stored.code, referee)
        }
        changed @ Finding::Changed(_) => changed,
        _ => Finding::of_rounds(journal(), referee)?,
    };
    let doubt = finding.into_doubt().map_err(|evidence| {
        let advice = "choose another folder; `merge` still reads this one";
        Error::data(folder, format!("its games were played by other code ({evidence}); {advice}"))
    })?;
    let before = stored.code.clone();
    stored.code.hand_over(&run.code, &run.settings.names(), doubt, resume, folder)?;
    if stored.code != before {
        stored.write(folder)?;
    }
    *run = stored;
    Ok(lock)
}
