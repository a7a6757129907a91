//! A run from start to report: what a folder already holds, then the games that are left.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use quoridor_bot_api::Stop;

use crate::folder::{
    BUFFER_BYTES, Folder, JournalReader, JournalWriter, Manifest, RecordsWriter, changed_code_error,
};
use crate::ordered::fold_in_order;
use crate::referee::{Referee, RunPlan};
use crate::schedule::Schedule;
use crate::tally::Tally;
use crate::{Error, Pentanomial, PlayedGame, Report, Shard};

/// A resumed run plays its first games again, up to this many and for about this long, to notice
/// a bot that has changed in between.
const RECHECKED_GAMES: u64 = 200;
const RECHECK_TIME: Duration = Duration::from_secs(1);

/// A shard plays the run's first games too, up to this many and for as long, so that `merge` can
/// notice shards whose bots differ.
const SAMPLED_GAMES: u64 = 32;

/// Where a run stands after a round.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The games of this round.
    pub round: &'a [PlayedGame],
    /// Whether they were read from the run's folder rather than played now.
    pub is_resumed: bool,
    /// The games so far.
    pub games: u64,
    /// The games of the run or shard, unless a test ends it sooner.
    pub total: u64,
    /// The pairs so far, in a match.
    pub pairs: Option<Pentanomial>,
}

/// Plays the games that `folder` does not hold yet, and reports on all of them.
pub(crate) fn run(
    plan: &RunPlan<'_>,
    shard: Option<Shard>,
    mut referees: Vec<Referee<'_>>,
    folder: Option<&Path>,
    observer: impl FnMut(&Progress<'_>),
) -> Result<Report, Error> {
    let RunPlan { settings, schedule, .. } = plan;
    let repeatable = referees.iter().all(Referee::is_repeatable);
    let mut manifest = Manifest::new(settings.clone(), shard, repeatable);
    let folder = folder.map(|path| Folder::open(path, &manifest)).transpose()?;
    if let Some(folder) = &folder {
        if repeatable && shard.is_some() {
            manifest.sample = sample_digests(schedule, &mut referees[0]);
        }
        folder.claim(&manifest)?;
    }
    let tally = Tally::new(settings, shard, schedule);
    let records = folder.as_ref().map(|folder| RecordsWriter::create(folder.path())).transpose()?;
    let bots = &settings.names();
    let mut sink = Sink { bots, schedule, tally, journal: None, records, observer };
    if let Some(folder) = &folder {
        sink.resume(folder.path(), &manifest, &mut referees[0])?;
    }
    let resumed = sink.tally.games();
    let began = Instant::now();
    if !sink.tally.is_complete() {
        sink.play_the_rest(referees, plan.stop)?;
    }
    let report = sink.tally.report(repeatable, sink.tally.games() - resumed, began.elapsed());
    if let Some(records) = sink.records {
        records.finish()?;
    }
    if let Some(folder) = folder {
        report.save(folder.path())?;
    }
    Ok(report)
}

/// Hands each round to the folder's files, the tally and the observer.
struct Sink<'a, O> {
    bots: &'a [String],
    schedule: &'a Schedule,
    tally: Tally,
    journal: Option<JournalWriter>,
    records: Option<RecordsWriter>,
    observer: O,
}

impl<O: FnMut(&Progress<'_>)> Sink<'_, O> {
    fn add_round(&mut self, round: &[PlayedGame], is_resumed: bool) -> Result<(), Error> {
        if let Some(journal) = &mut self.journal {
            journal.add_round(round, self.bots)?;
        }
        if let Some(records) = &mut self.records {
            records.add_round(round, self.bots)?;
        }
        self.tally.add_round(round);
        let games = self.tally.games();
        let total = self.schedule.shard_games();
        let pairs = self.tally.pairs();
        (self.observer)(&Progress { round, is_resumed, games, total, pairs });
        Ok(())
    }

    /// Adds the rounds that the folder holds, and opens its journal for more.
    fn resume(
        &mut self,
        folder: &Path,
        manifest: &Manifest,
        referee: &mut Referee<'_>,
    ) -> Result<(), Error> {
        let mut writer = JournalWriter::open(folder)?;
        let mut reader = JournalReader::open(folder, manifest, BUFFER_BYTES)?;
        let deadline = Instant::now() + RECHECK_TIME;
        while !self.tally.is_complete() {
            let Some(round) = reader.next_round()? else {
                writer.continue_after(&reader)?;
                self.journal = Some(writer);
                break;
            };
            if manifest.repeatable && self.tally.games() < RECHECKED_GAMES {
                let mut in_time = round.iter().take_while(|_| Instant::now() < deadline);
                in_time.try_for_each(|game| recheck(game, referee, folder))?;
            }
            self.add_round(&round, true)?;
        }
        Ok(())
    }

    fn play_the_rest(&mut self, referees: Vec<Referee<'_>>, stop: &Stop) -> Result<(), Error> {
        let schedule = self.schedule;
        let mut round = Vec::new();
        let left = self.tally.games()..schedule.shard_games();
        let play = |referee: &mut Referee<'_>, nth, halted: &AtomicBool| {
            Ok(referee.play(schedule.game_index(nth), halted))
        };
        fold_in_order(referees, left, play, |games| {
            for game in games {
                round.push(game);
                if round.len() as u64 == schedule.round_len() && !self.tally.is_complete() {
                    self.add_round(&round, false)?;
                    round.clear();
                }
            }
            if let Some(journal) = &mut self.journal {
                journal.flush()?;
            }
            if self.tally.is_complete() || stop.is_raised() {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}

/// The digests of the run's first games. A forfeit ends the list, since it may be chance.
pub(crate) fn sample_digests(schedule: &Schedule, referee: &mut Referee<'_>) -> Vec<String> {
    let deadline = Instant::now() + RECHECK_TIME;
    let mut digests = Vec::new();
    for index in 0..SAMPLED_GAMES.min(schedule.total()) {
        let game = referee.play(index, &AtomicBool::new(false));
        let Some(game) = game.filter(|game| game.forfeit().is_none()) else { break };
        digests.push(format!("{:016x}", game.digest));
        if Instant::now() >= deadline {
            break;
        }
    }
    digests
}

/// Plays a stored game again, and fails if it goes differently. A forfeit proves nothing, since an
/// outside engine may fail by chance.
fn recheck(stored: &PlayedGame, referee: &mut Referee<'_>, folder: &Path) -> Result<(), Error> {
    let number = stored.number();
    let Some(replayed) = referee.play(number - 1, &AtomicBool::new(false)) else { return Ok(()) };
    let has_forfeit = stored.forfeit().is_some() || replayed.forfeit().is_some();
    if replayed.digest != stored.digest && !has_forfeit {
        return Err(changed_code_error(folder, &format!("game {number} goes differently")));
    }
    Ok(())
}
