//! The strength gate: matches whose scores must stay near recorded baselines.

mod baseline;
mod outcome;
mod yardstick;

use std::path::Path;

use quoridor_bot_api::Registry;

use crate::{Error, Report, Simulation};
use baseline::Baselines;
pub use outcome::GateReport;
pub use yardstick::register_yardsticks;

/// A baseline has this many times the games of a check, so that its own error matters little.
const BASELINE_FACTOR: u64 = 4;

/// Baselines have a seed of their own: an unchanged bot passes on its strength, not by replaying
/// the same games.
const BASELINE_SEED: u64 = u64::MAX;

/// One match of a [`Gate`].
#[derive(Clone, Debug)]
pub struct Check {
    bot: String,
    opponent: String,
    games: u64,
    may_improve: bool,
}

impl Check {
    /// `bot` must keep its score against `opponent` over `games` games: neither fall below its
    /// baseline nor outgrow it. Four times the games halve the margin.
    pub fn new(bot: impl Into<String>, opponent: impl Into<String>, games: u64) -> Self {
        Self { bot: bot.into(), opponent: opponent.into(), games, may_improve: false }
    }

    /// Lets the score rise, for a bot that should be as strong as it can be.
    #[must_use]
    pub fn without_ceiling(self) -> Self {
        Self { may_improve: true, ..self }
    }
}

/// Matches on the standard board whose scores must stay near those in a file of baselines.
///
/// A score fails when it is further from its baseline than four standard errors and half a
/// percentage point. Chance does that to fewer than one check in 10,000, so a change that only
/// reshuffles random draws passes. Any forfeit fails too.
#[derive(Clone, Debug)]
#[must_use]
pub struct Gate<'a> {
    registry: &'a Registry,
    checks: Vec<Check>,
    seed: u64,
    threads: Option<usize>,
}

impl<'a> Gate<'a> {
    /// A gate over bots of `registry`, best with [`register_yardsticks`] among the opponents.
    pub fn new(registry: &'a Registry, checks: impl IntoIterator<Item = Check>) -> Self {
        Self { registry, checks: checks.into_iter().collect(), seed: 1, threads: None }
    }

    /// The seed of [`check`](Self::check); 1 by default.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The threads to play on; by default one for each core.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Plays the matches and compares them with the baselines at `path`.
    ///
    /// # Errors
    /// If there is no match, one cannot be played, or the file cannot be read or lacks one.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<GateReport, Error> {
        let checks = self.checks()?;
        let baselines = Baselines::read(path.as_ref())?;
        let expected = checks.iter().map(|check| baselines.find(check, path.as_ref()));
        let expected = expected.collect::<Result<Vec<_>, _>>()?;
        let mut outcome = GateReport::new();
        for (check, baseline) in checks.iter().zip(expected) {
            outcome.add(check, baseline, &self.play(check, check.games, self.seed)?);
        }
        Ok(outcome)
    }

    /// Measures every match with four times its games, and writes the baselines to `path`.
    ///
    /// # Errors
    /// If there is no match, one cannot be played, a bot forfeits, or the file cannot be written or
    /// is that of a newer version.
    pub fn bless(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Baselines::check_replaceable(path.as_ref())?;
        let mut baselines = Baselines::default();
        for check in self.checks()? {
            let games = check.games.saturating_mul(BASELINE_FACTOR);
            let report = self.play(check, games, BASELINE_SEED)?;
            if let Some(forfeit) = outcome::first_forfeit(&report) {
                return Err(Error::data(path.as_ref(), format!("not rewritten, as {forfeit}")));
            }
            baselines.add(check, outcome::pairs(&report));
        }
        baselines.write(path.as_ref())
    }

    /// A gate without a match would pass whatever happened.
    fn checks(&self) -> Result<&[Check], Error> {
        if self.checks.is_empty() {
            return Err(Error::Settings("a gate needs at least one match".into()));
        }
        Ok(&self.checks)
    }

    fn play(&self, check: &Check, games: u64, seed: u64) -> Result<Report, Error> {
        let mut simulation = Simulation::new(self.registry, [&check.bot, &check.opponent]);
        if let Some(threads) = self.threads {
            simulation = simulation.with_threads(threads);
        }
        simulation.with_games(games).with_seed(seed).run()
    }
}
