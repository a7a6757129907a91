//! A run from start to report: what a folder already holds, then the games that are left.

use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use crate::code::Code;
use crate::folder::{BUFFER_BYTES, Folder, JournalReader, JournalWriter, Manifest, RecordsWriter};
use crate::ordered::fold_in_order;
use crate::recheck::sample_digests;
use crate::referee::{Referee, RunPlan};
use crate::schedule::Schedule;
use crate::tally::Tally;
use crate::{Error, Pentanomial, PlayedGame, Report, Shard, batched, workers};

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
    resume: bool,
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
        manifest.code = Code::of(&referees[0]);
        manifest = folder.claim(manifest, &mut referees[0], resume)?;
    }
    let tally = Tally::new(settings, shard, schedule);
    let records = folder.as_ref().map(|folder| RecordsWriter::create(folder.path())).transpose()?;
    let bots = &settings.names();
    let mut sink = Sink { bots, schedule, tally, journal: None, records, observer };
    if let Some(folder) = &folder {
        sink.resume(folder.path(), &manifest)?;
    }
    let resumed = sink.tally.games();
    let began = Instant::now();
    if !sink.tally.is_complete() {
        sink.play_the_rest(plan, referees)?;
    }
    let played = sink.tally.games() - resumed;
    let mut report = sink.tally.report(repeatable && manifest.repeatable, played, began.elapsed());
    report.warnings.extend(manifest.code.warnings());
    if let Some(records) = sink.records {
        records.finish()?;
    }
    if let Some(folder) = folder {
        report.save(folder.path())?;
    }
    Ok(report)
}

/// Takes games in order, some at a time, and says whether more are wanted.
pub(crate) type Fold<'a> = &'a mut dyn FnMut(Vec<PlayedGame>) -> Result<ControlFlow<()>, Error>;

/// Plays the shard's games with those places in this process.
pub(crate) fn play_here(
    plan: &RunPlan<'_>,
    referees: Vec<Referee<'_>>,
    games: Range<u64>,
    fold: Fold<'_>,
) -> Result<(), Error> {
    if let Some(bots) = plan.batched {
        return batched::play(bots, plan, referees, games, fold);
    }
    let play = |referee: &mut Referee<'_>, nth, halted: &AtomicBool| {
        Ok(referee.play(plan.schedule.game_index(nth), halted))
    };
    fold_in_order(referees, games, play, fold)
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
    fn resume(&mut self, folder: &Path, manifest: &Manifest) -> Result<(), Error> {
        let mut writer = JournalWriter::open(folder)?;
        let mut reader = JournalReader::open(folder, manifest, BUFFER_BYTES)?;
        while !self.tally.is_complete() {
            let Some(round) = reader.next_round()? else {
                writer.continue_after(&reader)?;
                self.journal = Some(writer);
                break;
            };
            self.add_round(&round, true)?;
        }
        Ok(())
    }

    fn play_the_rest(
        &mut self,
        plan: &RunPlan<'_>,
        referees: Vec<Referee<'_>>,
    ) -> Result<(), Error> {
        let schedule = self.schedule;
        let mut round = Vec::new();
        let left = self.tally.games()..schedule.shard_games();
        let fold: Fold<'_> = &mut |games| {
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
            if self.tally.is_complete() || plan.stop.is_raised() {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        };
        let Some(workers) = plan.workers else { return play_here(plan, referees, left, fold) };
        let own = Code::of(&referees[0]);
        drop(referees);
        workers::gather(workers, plan, &own, left, fold)
    }
}
