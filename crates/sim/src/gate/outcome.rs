//! Playing one match of a gate, and judging it.

use quoridor_bot_api::Stop;
use serde::Serialize;

use super::check::Check;
use super::comparison::{Comparison, detectable_loss};
use crate::{Error, Forfeit, Pentanomial, Progress, Report, Simulation};

/// How a match compares with its baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Status {
    Ok,
    /// Above the margin, where that is allowed.
    Improved,
    /// It is the new baseline.
    Blessed,
    Weaker,
    /// Above the margin, where that is not allowed.
    Stronger,
    Forfeit,
}

/// What one match showed. Scores run from 0 to 1.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Outcome {
    pub(super) bot: String,
    pub(super) opponent: String,
    pub(super) games: u64,
    pub(super) baseline: f64,
    pub(super) score: f64,
    pub(super) margin: f64,
    /// The loss in Elo that the check shows 19 times in 20, if any.
    pub(super) detects: Option<u32>,
    pub(super) result: Status,
    pub(super) pentanomial: Pentanomial,
    /// Who forfeited which game and why, if anybody did.
    pub(super) forfeit: Option<String>,
    /// After an early end this may hold a few more games, which other threads had finished.
    #[serde(skip)]
    pub(super) run: Report,
}

impl Outcome {
    /// Plays to the end, or to the first pair that has a forfeit or settles the check. A match without
    /// a baseline is to become one.
    pub(super) fn play(
        check: &Check,
        simulation: Simulation<'_>,
        baseline: Option<Pentanomial>,
        mut observer: impl FnMut(&Check, &Progress<'_>) + Send,
    ) -> Result<Self, Error> {
        let (stop, mut now, mut forfeit) = (Stop::new(), Pentanomial::default(), None);
        let run = simulation.with_stop(stop.clone()).run_with(|progress| {
            if stop.is_raised() {
                return;
            }
            observer(check, progress);
            now = progress.pairs.unwrap_or_default();
            forfeit = progress.round.iter().find_map(|game| game.forfeit().cloned());
            let is_settled = |(baseline, elo)| Comparison { baseline, now }.is_settled(elo);
            if forfeit.is_some() || baseline.zip(check.loss_to_detect).is_some_and(is_settled) {
                stop.raise();
            }
        })?;
        let forfeit = forfeit.map(|Forfeit { game, bot, reason }| {
            let (loser, seed) = (&run.bots[bot], run.settings.seed);
            format!("{loser} forfeits game {game} of {check}, seed {seed}: {reason}")
        });

        let comparison = Comparison { baseline: baseline.unwrap_or(now), now };
        let result = if forfeit.is_some() {
            Status::Forfeit
        } else if baseline.is_none() {
            Status::Blessed
        } else if comparison.change() < -comparison.margin() {
            Status::Weaker
        } else if comparison.change() <= comparison.margin() {
            Status::Ok
        } else if check.may_improve {
            Status::Improved
        } else {
            Status::Stronger
        };
        let detectable = detectable_loss(comparison.baseline, check.settings.games);
        Ok(Self {
            bot: check.settings.name(0).into(),
            opponent: check.settings.name(1).into(),
            games: 2 * now.pairs(),
            baseline: comparison.baseline.score(),
            score: now.score(),
            margin: comparison.margin(),
            detects: check.loss_to_detect.or(detectable),
            result,
            pentanomial: now,
            forfeit,
            run,
        })
    }

    /// Why the match fails the gate, if it does.
    pub(super) fn failure(&self) -> Option<String> {
        let Self { bot, opponent, .. } = self;
        match self.result {
            Status::Ok | Status::Improved | Status::Blessed => None,
            Status::Weaker => Some(format!("{bot} scores less against {opponent} than it did")),
            Status::Stronger => {
                Some(format!("{bot} scores more against {opponent} than it should"))
            }
            Status::Forfeit => self.forfeit.clone(),
        }
    }
}
