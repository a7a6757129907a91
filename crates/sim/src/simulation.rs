//! The builder that describes a run, and starts it.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use quoridor_bot_api::{Registry, Stop};
use quoridor_rules::Setup;

use crate::batched::{self, BatchedBots};
use crate::code::Code;
use crate::ordered::{fold_in_order, thread_count};
use crate::plan::Plan;
use crate::played::Fold;
use crate::referee::Referee;
use crate::run::Run;
use crate::workers::{self, Workers};
use crate::{Error, PlayedGame, Progress, Report, Settings, Shard, Sprt};

/// A match of two bots, a round robin or a gauntlet of more, or a table of four.
///
/// Games come in *rounds* that share an opening. In a round every two bots play a pair of games
/// with sides swapped; at a table of four, every bot takes every seat.
///
/// ```
/// use quoridor_sim::Simulation;
///
/// let mut registry = quoridor_bot_api::Registry::new();
/// quoridor_sim::register_yardsticks(&mut registry);
///
/// let bots = ["planner", "blocker", "runner"];
/// let report = Simulation::new(&registry, bots).with_games(12).with_seed(7).run()?;
/// assert_eq!(report.games, 12);
/// assert_eq!(report.ratings.len(), 3);
/// # Ok::<(), quoridor_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation<'a> {
    registry: &'a Registry,
    pub(crate) settings: Settings,
    /// Whether the games were chosen, so that a sequential test must leave their number alone.
    has_games: bool,
    threads: Option<usize>,
    pub(crate) shard: Option<Shard>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) resume: bool,
    stop: Stop,
    batched: Option<&'a dyn BatchedBots>,
    workers: Option<&'a dyn Workers>,
}

impl<'a> Simulation<'a> {
    /// A run on the standard board among 2 to 16 bots, which `registry` makes from their names once
    /// for each thread.
    pub fn new(registry: &'a Registry, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { has_games: false, ..Self::of(registry, Settings::new(bots, Setup::STANDARD)) }
    }

    /// A run with those settings. Four players need exactly four bots.
    pub fn of(registry: &'a Registry, settings: Settings) -> Self {
        Self {
            registry,
            settings,
            has_games: true,
            threads: None,
            shard: None,
            folder: None,
            resume: false,
            stop: Stop::new(),
            batched: None,
            workers: None,
        }
    }

    /// Changes any of the settings, such as the openings, the limits or what one bot has of its own.
    pub fn with_settings(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        let games = self.settings.games;
        change(&mut self.settings);
        self.has_games |= self.settings.games != games;
        self
    }

    /// Sets the games in all, rounded up to whole rounds. The default is 1,000, or with a
    /// sequential test at most 1,000,000.
    pub fn with_games(self, games: u64) -> Self {
        Self { has_games: true, ..self }.with_settings(|it| it.games = games)
    }

    /// Sets the random seed; 1 by default.
    pub fn with_seed(self, seed: u64) -> Self {
        self.with_settings(|it| it.seed = seed)
    }

    /// Ends a match at the first pair after which the test has a verdict.
    pub fn with_sprt(mut self, sprt: Sprt) -> Self {
        if self.has_games {
            self.settings.sprt = Some(sprt);
        } else {
            self.settings.set_sprt(sprt);
        }
        self
    }

    /// Sets the threads to play on, from 1 to 1,024; by default one for each core.
    pub fn with_threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// Plays only that shard's rounds, all of them, for [`merge`](crate::merge) to join.
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Streams the games into that folder and leaves the reports there. If it holds a part of the
    /// same run, and the bots are shown to be the same, the run goes on from there.
    pub fn with_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Sets whether the run goes on in a folder whose bots [may have changed](Error::MayHaveChanged).
    /// Bots that are seen to play differently are refused in any case.
    pub fn with_resume(self, resume: bool) -> Self {
        Self { resume, ..self }
    }

    /// Ends the run when the signal is raised, with a report of the rounds that were complete.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Keeps many games in progress, so that those bots choose in all that wait for them at once. The
    /// games are the same as if each were asked alone.
    pub fn with_batched(self, bots: &'a dyn BatchedBots) -> Self {
        Self { batched: Some(bots), ..self }
    }

    /// Has those workers play the games. The report is that of one process.
    pub fn with_workers(self, workers: &'a dyn Workers) -> Self {
        Self { workers: Some(workers), ..self }
    }

    /// Plays some of the run's games, counted from 0, as one of its [`Workers`]. The text is for this version alone.
    ///
    /// # Errors
    /// If the settings make no sense, or a bot cannot be made.
    pub fn play_part(&self, games: Range<u64>) -> Result<String, Error> {
        let plan = self.prepare()?;
        let referees = self.referees(&plan, games.end.saturating_sub(games.start))?;
        let code = Code::of(&referees[0]);
        workers::write_part(&plan, code, |fold| self.play_here(&plan, referees, games, fold))
    }

    /// Plays the games.
    ///
    /// # Errors
    /// Before any game: if the settings make no sense, a bot cannot be made, or the folder cannot
    /// be written, holds another run or has games of bots that may have changed. Later: if a write
    /// fails.
    pub fn run(&self) -> Result<Report, Error> {
        self.run_with(|_| {})
    }

    /// Plays the games, and shows each round to `observer`, in order. The games cannot get far
    /// ahead of it, so it should be quick.
    ///
    /// # Errors
    /// If [`run`](Self::run) would fail: for its settings, a bot or the folder.
    pub fn run_with(
        &self,
        mut observer: impl FnMut(&Progress<'_>) + Send,
    ) -> Result<Report, Error> {
        self.play(&mut observer)
    }

    /// This is not generic, so that it is compiled once, and with this crate's optimisation.
    fn play(&self, observer: &mut dyn FnMut(&Progress<'_>)) -> Result<Report, Error> {
        let plan = self.prepare()?;
        let mut referees = self.referees(&plan, plan.schedule.shard_games())?;
        let mut run = Run::new(&plan, referees.iter().all(Referee::is_repeatable), observer);
        if let Some(folder) = &self.folder {
            run.keep_in(folder, &mut referees[0], self.resume)?;
        }
        let (left, began) = (run.games_left(), Instant::now());
        let fold = &mut |games| run.add_games(games);
        match self.workers {
            _ if left.is_empty() => {}
            Some(workers) => workers::gather(workers, &plan, referees, left.clone(), fold)?,
            None => self.play_here(&plan, referees, left.clone(), fold)?,
        }
        run.finish(left.start, began.elapsed())
    }

    /// Plays the shard's games with those places in this process.
    fn play_here(
        &self,
        plan: &Plan<'_>,
        referees: Vec<Referee<'_>>,
        games: Range<u64>,
        fold: Fold<'_>,
    ) -> Result<(), Error> {
        if let Some(bots) = self.batched {
            return batched::play(bots, referees, thread_count(self.threads)?, games, fold);
        }
        let play = |referee: &mut Referee<'_>, nth, halted: &AtomicBool| {
            Ok(referee.play(plan.schedule.game_index(nth), halted))
        };
        fold_in_order(referees, games, play, fold)
    }

    /// Plays only the game with that number, counted from 1, as the whole run would. It is `None`
    /// if the stop signal cut it short.
    ///
    /// # Errors
    /// If the settings make no sense, a bot cannot be made, or the run has no such game.
    pub fn replay(&self, number: u64) -> Result<Option<PlayedGame>, Error> {
        let plan = self.prepare()?;
        let total = plan.schedule.total();
        if !(1..=total).contains(&number) {
            return Err(Error::Settings(format!("this run has games 1 to {total}, not {number}")));
        }
        Ok(Referee::new(&plan)?.play(number - 1, &AtomicBool::new(false)))
    }

    /// The settings that the run's report will have.
    ///
    /// # Errors
    /// If they make no sense.
    pub fn settings(&self) -> Result<Settings, Error> {
        Ok(self.prepare()?.settings)
    }

    /// A referee for each game in progress, but no more than there are `jobs` to do at once.
    pub(crate) fn referees<'e>(
        &self,
        plan: &'e Plan<'e>,
        jobs: u64,
    ) -> Result<Vec<Referee<'e>>, Error> {
        let at_once = match (self.workers, self.batched) {
            (Some(_), _) => 1,
            (None, Some(bots)) => bots.games_at_once(),
            (None, None) => thread_count(self.threads)?,
        };
        (0..jobs.clamp(1, at_once as u64)).map(|_| Referee::new(plan)).collect()
    }

    /// Checks all that was asked for, short of making the bots.
    pub(crate) fn prepare(&self) -> Result<Plan<'_>, Error> {
        let plan = Plan::new(self.registry, &self.settings, self.shard, &self.stop)?;
        if self.threads.is_some() {
            thread_count(self.threads)?;
        }
        if let Some(bots) = self.batched {
            batched::check(bots, &plan.settings)?;
        }
        Ok(plan)
    }
}
