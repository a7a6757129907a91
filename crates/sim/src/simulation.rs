//! The builder that describes a run, and starts it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use quoridor_bot_api::{Registry, Stop};
use quoridor_rules::Position;

use crate::opening::Openings;
use crate::ordered::thread_count;
use crate::referee::{Referee, RunPlan};
use crate::schedule::Schedule;
use crate::time_control::whole_ms;
use crate::{
    Book, BotSettings, Conditions, Error, PlayedGame, Progress, Report, Settings, Shard, Sprt, run,
};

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
    bots: Vec<String>,
    bot_settings: BTreeMap<usize, BotSettings>,
    conditions: Conditions,
    games: Option<u64>,
    seed: u64,
    gauntlet: bool,
    scores: bool,
    sprt: Option<Sprt>,
    threads: Option<usize>,
    shard: Option<Shard>,
    folder: Option<PathBuf>,
    resume: bool,
    stop: Stop,
}

impl<'a> Simulation<'a> {
    /// A run among 2 to 16 bots, which `registry` makes from their names once for each thread.
    pub fn new(registry: &'a Registry, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            registry,
            bots: bots.into_iter().map(Into::into).collect(),
            bot_settings: BTreeMap::new(),
            conditions: Conditions::new(),
            games: None,
            seed: 1,
            gauntlet: false,
            scores: false,
            sprt: None,
            threads: None,
            shard: None,
            folder: None,
            resume: false,
            stop: Stop::new(),
        }
    }

    /// Sets the board, the openings and the limits.
    pub fn with_conditions(self, conditions: Conditions) -> Self {
        Self { conditions, ..self }
    }

    /// Gives the bot with that index, counted from 0, its own name, limits or options.
    pub fn with_bot_settings(mut self, bot: usize, settings: BotSettings) -> Self {
        self.bot_settings.insert(bot, settings);
        self
    }

    /// Sets whether the first bot plays each of the others, who then do not meet.
    pub fn with_gauntlet(self, gauntlet: bool) -> Self {
        Self { gauntlet, ..self }
    }

    /// Sets whether each game keeps [the bots' scores](PlayedGame::scores).
    pub fn with_scores(self, scores: bool) -> Self {
        Self { scores, ..self }
    }

    /// Sets the games in all, rounded up to whole rounds. The default is 1,000, or with a
    /// sequential test at most 1,000,000.
    pub fn with_games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Sets the random seed; 1 by default.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends a match at the first pair after which the test has a verdict.
    pub fn with_sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self }
    }

    /// Sets the threads to play on, from 1 to 1,024; by default one for each core.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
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
    pub fn run_with(&self, observer: impl FnMut(&Progress<'_>) + Send) -> Result<Report, Error> {
        let plan = self.prepare()?;
        let referees = self.referees(&plan, plan.schedule.shard_games())?;
        run::run(&plan, self.shard, referees, self.folder.as_deref(), self.resume, observer)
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

    /// A referee for each thread, but no more than there are `jobs` to do at once.
    pub(crate) fn referees<'e>(
        &self,
        plan: &'e RunPlan<'e>,
        jobs: u64,
    ) -> Result<Vec<Referee<'e>>, Error> {
        let threads = thread_count(self.threads)?;
        (0..jobs.clamp(1, threads as u64)).map(|_| Referee::new(plan)).collect()
    }

    /// Checks all that was asked for, short of making the bots.
    pub(crate) fn prepare(&self) -> Result<RunPlan<'_>, Error> {
        let mut settings = self.unchecked_settings().map_err(Error::Settings)?;
        let schedule = Schedule::new(&settings, self.shard)?;
        settings.games = schedule.total();
        let openings = match &self.conditions.book {
            Some(book) => Openings::shuffled(book, self.seed),
            None => Openings::Random {
                start: Position::start(self.conditions.setup).into(),
                plies: settings.opening_plies,
                seed: self.seed,
            },
        };
        Ok(RunPlan { registry: self.registry, settings, schedule, openings, stop: &self.stop })
    }

    fn unchecked_settings(&self) -> Result<Settings, String> {
        let conditions = &self.conditions;
        conditions.check()?;
        let shared = BotSettings::new().with_limits(conditions.limits);
        let with = self.own_settings()?;
        let has_clock = with.iter().chain([&shared]).any(|bot| bot.tc.is_some());
        Ok(Settings {
            bots: self.bots.clone(),
            size: conditions.setup.size().get(),
            players: conditions.setup.player_count().get() as u8,
            walls: conditions.setup.walls(),
            first: conditions.setup.first().number(),
            games: self.games.unwrap_or(if self.sprt.is_some() { 1_000_000 } else { 1_000 }),
            seed: self.seed,
            opening_plies: conditions.random_plies(),
            book: conditions.book.as_ref().map(Book::id),
            ms: shared.ms,
            sprt: self.sprt,
            tc: shared.tc,
            clock_grace_ms: if has_clock { whole_ms(conditions.clock_grace) } else { 0 },
            nodes: shared.nodes,
            depth: shared.depth,
            with,
            gauntlet: self.gauntlet,
            adjudicate: conditions.adjudicate,
            scores: self.scores,
        })
    }

    /// Each bot's own settings, or nothing if no bot has any.
    fn own_settings(&self) -> Result<Vec<BotSettings>, String> {
        let count = self.bots.len();
        if let Some((bot, _)) = self.bot_settings.range(count..).next() {
            return Err(format!("there is no bot {}: the run has {count}", bot.saturating_add(1)));
        }
        if self.bot_settings.values().all(|own| *own == BotSettings::new()) {
            return Ok(Vec::new());
        }
        Ok((0..count).map(|bot| self.bot_settings.get(&bot).cloned().unwrap_or_default()).collect())
    }
}
