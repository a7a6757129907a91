//! The strength gate: matches whose scores must stay near recorded baselines.

mod baseline;
mod check;
mod comparison;
mod conditions;
mod outcome;
mod report;
mod yardstick;

use std::path::Path;

use quoridor_bot_api::Registry;

use crate::text_table::with_commas;
use crate::{Error, Pentanomial, Progress, Simulation};
use baseline::Baselines;
pub use check::Check;
use comparison::detectable_loss;
use outcome::Outcome;
pub use report::GateReport;
pub use yardstick::register_yardsticks;

/// Baselines have a seed of their own: an unchanged bot passes on its strength, not by replaying
/// the same games.
const BASELINE_SEED: u64 = u64::MAX;

/// Matches whose scores must stay near those in a file of baselines. To *bless* is to measure the
/// baselines and write that file.
///
/// A score fails when it is further from its baseline than four standard errors and half a
/// percentage point. Chance does that to about one check in 10,000 at most, so a change that only
/// reshuffles random numbers passes. Any forfeit fails too, and ends its match.
///
/// ```
/// use quoridor_sim::{Check, Gate};
///
/// let mut registry = quoridor_bot_api::Registry::new();
/// quoridor_sim::register_yardsticks(&mut registry);
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("baselines.json");
///
/// let gate = Gate::new(&registry, [Check::new("blocker", "runner", 100).without_ceiling()]);
/// gate.bless(&path)?;
/// let report = gate.check(&path)?;
/// assert!(report.passed(), "{report}");
/// # Ok::<(), quoridor_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Gate<'a> {
    registry: &'a Registry,
    checks: Vec<Check>,
    seed: u64,
    threads: Option<usize>,
    keeps_other_baselines: bool,
}

impl<'a> Gate<'a> {
    /// A gate over bots of `registry`, best with [`register_yardsticks`] among the opponents.
    pub fn new(registry: &'a Registry, checks: impl IntoIterator<Item = Check>) -> Self {
        let checks = checks.into_iter().collect();
        Self { registry, checks, seed: 1, threads: None, keeps_other_baselines: false }
    }

    /// Sets the seed of [`check`](Self::check); 1 by default.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the threads to play on; by default one for each core.
    pub fn with_threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// Sets whether [`bless`](Self::bless) keeps the file's baselines for other matches, so that
    /// several gates can share it. It then refuses a file that it cannot read. By default it writes
    /// the file anew.
    pub fn with_other_baselines_kept(self, keep: bool) -> Self {
        Self { keeps_other_baselines: keep, ..self }
    }

    /// Plays the matches and compares them with the baselines at `path`.
    ///
    /// # Errors
    /// If there is no match, or one cannot be played or is too short for the loss that it must
    /// detect. If the file cannot be read, or has no baseline for a match and its conditions.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<GateReport, Error> {
        self.check_with(path, |_, _| {})
    }

    /// Plays the matches and compares them with the baselines at `path`, showing each pair of games
    /// to `observer`.
    ///
    /// # Errors
    /// If [`check`](Self::check) would fail: a match cannot be played, or has no usable baseline.
    pub fn check_with(
        &self,
        path: impl AsRef<Path>,
        mut observer: impl FnMut(&Check, &Progress<'_>) + Send,
    ) -> Result<GateReport, Error> {
        let path = path.as_ref();
        self.prepare()?;
        let baselines = Baselines::read(path)?;
        let mut expected = Vec::new();
        for check in &self.checks {
            let baseline = baselines.find(check).map_err(|why| Error::data(path, why))?;
            refuse_if_too_short(check, baseline).map_err(|why| Error::data(path, why))?;
            expected.push((check, baseline));
        }
        let mut matches = Vec::new();
        for (check, baseline) in expected {
            let simulation = self.simulation(check).with_seed(self.seed);
            matches.push(Outcome::play(check, simulation, Some(baseline), &mut observer)?);
        }
        Ok(GateReport::new(matches))
    }

    /// Measures every match with four times its games, and writes the baselines to `path`. A match
    /// that [stops early](Check::with_loss_to_detect) is measured with twice its games.
    ///
    /// # Errors
    /// If there is no match, one cannot be played, a bot forfeits, or the file cannot be written or
    /// is that of a newer version. After writing it, if a match is too short for the loss that it
    /// must detect.
    pub fn bless(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.bless_with(path, |_, _| {}).map(drop)
    }

    /// Measures the baselines and writes them to `path`, showing each pair of games to `observer`.
    /// The report lists them.
    ///
    /// # Errors
    /// If [`bless`](Self::bless) would fail: a match cannot be played, is forfeited or is too
    /// short, or the file cannot be written.
    pub fn bless_with(
        &self,
        path: impl AsRef<Path>,
        mut observer: impl FnMut(&Check, &Progress<'_>) + Send,
    ) -> Result<GateReport, Error> {
        let path = path.as_ref();
        self.prepare()?;
        Baselines::check_writable(path)?;
        // A damaged file is refused now, rather than after the games.
        self.kept_baselines(path)?;

        let mut matches = Vec::new();
        for check in &self.checks {
            let games = check.baseline_games();
            let simulation = self.simulation(check).with_games(games).with_seed(BASELINE_SEED);
            let outcome = Outcome::play(check, simulation, None, &mut observer)?;
            if let Some(forfeit) = outcome.forfeit {
                return Err(Error::data(path, format!("not rewritten, as {forfeit}")));
            }
            matches.push(outcome);
        }

        // Read again, since another gate may have been blessed into the file meanwhile.
        let mut baselines = self.kept_baselines(path)?;
        for (check, outcome) in self.checks.iter().zip(&matches) {
            baselines.set(check, outcome.pentanomial);
        }
        baselines.write(path)?;
        for (check, outcome) in self.checks.iter().zip(&matches) {
            refuse_if_too_short(check, outcome.pentanomial)
                .map_err(|why| Error::data(path, format!("it is written, but {why}")))?;
        }
        Ok(GateReport::new(matches))
    }

    /// Whatever is wrong with a check shows now, before any game.
    fn prepare(&self) -> Result<(), Error> {
        // A gate without a match would pass whatever happened.
        if self.checks.is_empty() {
            return Err(Error::Settings("a gate needs at least one match".into()));
        }
        for check in &self.checks {
            if check.loss_to_detect.is_some_and(|elo| !(1..=1000).contains(&elo)) {
                return Err(Error::Settings("the loss to detect is 1 to 1,000 Elo".into()));
            }
            if check.settings.bots.len() != 2 || check.settings.sprt.is_some() {
                return Err(Error::Settings("a check has two bots, and no SPRT".into()));
            }
            let simulation = self.simulation(check);
            // Making the bots tries their names and options.
            simulation.referees(&simulation.prepare()?, 1)?;
        }
        Ok(())
    }

    /// The baselines to add to. A missing or empty file has none.
    fn kept_baselines(&self, path: &Path) -> Result<Baselines, Error> {
        if self.keeps_other_baselines && path.metadata().is_ok_and(|file| file.len() > 0) {
            return Baselines::read(path);
        }
        Ok(Baselines::default())
    }

    fn simulation(&self, check: &Check) -> Simulation<'a> {
        Simulation::of(self.registry, check.settings.clone()).with_threads(self.threads)
    }
}

/// Refuses a check that would let the loss that it looks for pass.
fn refuse_if_too_short(check: &Check, baseline: Pentanomial) -> Result<(), String> {
    let Some(wanted) = check.loss_to_detect else { return Ok(()) };
    let shown = match detectable_loss(baseline, check.settings.games) {
        Some(elo) if elo <= wanted => return Ok(()),
        Some(elo) => format!("a loss of {elo} Elo"),
        None => "no loss".into(),
    };
    Err(format!(
        "at a baseline of {:.1} %, {} games of {check} detect {shown}, not one of {wanted}; \
         bless with more games, or with an opponent nearer in strength",
        100.0 * baseline.score(),
        with_commas(check.settings.games),
    ))
}
