//! A run from start to report: what a folder already holds, then the games that are left.

use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::time::Duration;

use quoridor_persistence::FileLock;

use crate::folder::{self, Journal, Manifest, RecordsWriter, Row};
use crate::json_lines::{BUFFER_BYTES, LineWriter};
use crate::plan::Plan;
use crate::referee::Referee;
use crate::tally::Tally;
use crate::{Error, Pentanomial, PlayedGame, Report};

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

/// Hands each round to the folder's files, the tally and the observer.
pub(crate) struct Run<'a> {
    plan: &'a Plan<'a>,
    names: Vec<String>,
    manifest: Manifest,
    tally: Tally<'a>,
    files: Option<Files<'a>>,
    /// The games of the round that is not whole yet.
    round: Vec<PlayedGame>,
    observer: &'a mut dyn FnMut(&Progress<'_>),
}

struct Files<'a> {
    folder: &'a Path,
    journal: LineWriter,
    records: RecordsWriter,
    _lock: FileLock,
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        plan: &'a Plan<'a>,
        repeatable: bool,
        observer: &'a mut dyn FnMut(&Progress<'_>),
    ) -> Self {
        let Plan { settings, schedule, .. } = plan;
        let manifest = Manifest::new(settings.clone(), schedule.shard, repeatable);
        let (names, tally) = (settings.names(), Tally::new(settings, schedule));
        Self { plan, names, manifest, tally, files: None, round: Vec::new(), observer }
    }

    /// Adds the rounds that the folder holds, and keeps all further ones there.
    pub(crate) fn keep_in(
        &mut self,
        folder: &'a Path,
        referee: &mut Referee<'_>,
        resume: bool,
    ) -> Result<(), Error> {
        let is_repeatable = self.manifest.repeatable;
        let lock = folder::claim(folder, &mut self.manifest, referee, resume)?;
        self.manifest.repeatable &= is_repeatable;
        let (mut records, mut journal) =
            (RecordsWriter::create(folder)?, LineWriter::open(folder)?);
        let mut stored = Journal::new(folder, &self.plan.schedule, BUFFER_BYTES);
        while !self.tally.is_complete() {
            let Some(round) = stored.next().transpose()? else {
                journal.continue_at(stored.whole_bytes)?;
                break;
            };
            records.add_round(&round, &self.names)?;
            self.round = round;
            self.count_round(true);
        }
        self.files = Some(Files { folder, journal, records, _lock: lock });
        Ok(())
    }

    /// The places among the shard's games that are still to be played.
    pub(crate) fn games_left(&self) -> Range<u64> {
        let games = self.tally.games();
        games..if self.tally.is_complete() { games } else { self.plan.schedule.shard_games() }
    }

    /// Takes the next games, and says whether more are wanted.
    pub(crate) fn add_games(&mut self, games: Vec<PlayedGame>) -> Result<ControlFlow<()>, Error> {
        for game in games {
            self.round.push(game);
            if self.round.len() as u64 != self.plan.schedule.round_len() || self.tally.is_complete()
            {
                continue;
            }
            if let Some(Files { journal, records, .. }) = &mut self.files {
                self.round.iter().try_for_each(|game| journal.add(&Row::new(game, &self.names)))?;
                records.add_round(&self.round, &self.names)?;
            }
            self.count_round(false);
        }
        if let Some(files) = &mut self.files {
            files.journal.flush()?;
        }
        let is_over = self.tally.is_complete() || self.plan.stop.is_raised();
        Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn count_round(&mut self, is_resumed: bool) {
        self.tally.add_round(&self.round);
        let (games, pairs) = (self.tally.games(), self.tally.pairs());
        let total = self.plan.schedule.shard_games();
        (self.observer)(&Progress { round: &self.round, is_resumed, games, total, pairs });
        self.round.clear();
    }

    /// Reports on all games. Those after the first `resumed` were played in the time `took`.
    pub(crate) fn finish(self, resumed: u64, took: Duration) -> Result<Report, Error> {
        let played = self.tally.games() - resumed;
        let mut report = self.tally.report(self.manifest.repeatable, played, took);
        report.warnings.extend(self.manifest.code.warnings());
        if let Some(files) = self.files {
            files.records.finish()?;
            report.save(files.folder)?;
        }
        Ok(report)
    }
}
