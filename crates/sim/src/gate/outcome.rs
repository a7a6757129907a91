//! Playing one match of a gate, and judging it.

use quoridor_bot_api::Stop;
use serde::Serialize;

use super::Check;
use super::comparison::{Comparison, detectable_loss};
use crate::{Error, Forfeit, Pentanomial, Progress, Report, Simulation};

/// A match, up to the pair that ended it.
pub(super) struct PlayedMatch {
    pub(super) pairs: Pentanomial,
    /// The forfeit that ended it.
    forfeit: Option<Forfeit>,
    /// After an early end this may hold a few more games, which other threads had finished.
    pub(super) run: Report,
}

impl PlayedMatch {
    /// Plays to the end, or to the first pair that has a forfeit or after which `is_settled`.
    pub(super) fn play(
        simulation: Simulation<'_>,
        is_settled: impl Fn(Pentanomial) -> bool + Sync,
        mut observer: impl FnMut(&Progress<'_>) + Send,
    ) -> Result<Self, Error> {
        let stop = Stop::new();
        let mut pairs = Pentanomial::default();
        let mut forfeit = None;
        let run = simulation.with_stop(stop.clone()).run_with(|progress| {
            if stop.is_raised() {
                return;
            }
            observer(progress);
            pairs = progress.pairs.unwrap_or_default();
            forfeit = progress.round.iter().find_map(|game| game.forfeit().cloned());
            if forfeit.is_some() || is_settled(pairs) {
                stop.raise();
            }
        })?;
        Ok(Self { pairs, forfeit, run })
    }

    /// Who forfeited which game and why, if anybody did.
    pub(super) fn describe_forfeit(&self) -> Option<String> {
        let Forfeit { game, bot, reason, .. } = self.forfeit.as_ref()?;
        let Report { bots, settings, .. } = &self.run;
        let loser = &bots[*bot];
        let both = bots.join(" vs ");
        Some(format!("{loser} forfeits game {game} of {both}, seed {}: {reason}", settings.seed))
    }
}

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
    pub(super) forfeit: Option<String>,
}

impl Outcome {
    pub(super) fn new(check: &Check, baseline: Pentanomial, played: &PlayedMatch) -> Self {
        let comparison = Comparison { baseline, now: played.pairs };
        let forfeit = played.describe_forfeit();
        let result = if forfeit.is_some() {
            Status::Forfeit
        } else if comparison.change() < -comparison.margin() {
            Status::Weaker
        } else if comparison.change() <= comparison.margin() {
            Status::Ok
        } else if check.may_improve {
            Status::Improved
        } else {
            Status::Stronger
        };
        Self {
            bot: check.settings.name(0).into(),
            opponent: check.settings.name(1).into(),
            games: 2 * played.pairs.pairs(),
            baseline: baseline.score(),
            score: played.pairs.score(),
            margin: comparison.margin(),
            detects: check.loss_to_detect.or(detectable_loss(baseline, check.settings.games)),
            result,
            pentanomial: played.pairs,
            forfeit,
        }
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
