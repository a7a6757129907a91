//! One match of a gate.

use std::fmt;

use quoridor_rules::Setup;

use crate::Settings;

/// One match of a [`Gate`](super::Gate). It displays as `BOT vs OPPONENT`.
///
/// ```
/// let check = quoridor_sim::Check::new("planner", "blocker", 2000).with_loss_to_detect(60);
/// assert_eq!(check.to_string(), "planner vs blocker");
/// ```
#[derive(Clone, Debug)]
pub struct Check {
    pub(super) settings: Settings,
    pub(super) may_improve: bool,
    pub(super) loss_to_detect: Option<u32>,
}

impl Check {
    /// `bot` must keep its score against `opponent` over `games` games: neither fall below its
    /// baseline nor outgrow it. Four times the games halve the margin.
    pub fn new(bot: impl Into<String>, opponent: impl Into<String>, games: u64) -> Self {
        Self::of(Settings {
            games,
            ..Settings::new([bot.into(), opponent.into()], Setup::STANDARD)
        })
    }

    /// The check of the first of two bots, under those settings and the gate's seed. A baseline
    /// holds only for the settings under which it was measured. If a bot has a name of its own, its
    /// baselines outlast a change of its command.
    pub fn of(settings: Settings) -> Self {
        Self { settings, may_improve: false, loss_to_detect: None }
    }

    /// Lets the score rise, for a bot that should be as strong as it can be.
    #[must_use]
    pub fn without_ceiling(self) -> Self {
        Self { may_improve: true, ..self }
    }

    /// Looks for a loss of `elo` Elo, and stops the match once it is clear whether there is one.
    /// That saves most of the games. The score may rise.
    ///
    /// The gate refuses the check if its games are too few to show such a loss.
    #[must_use]
    pub fn with_loss_to_detect(self, elo: u32) -> Self {
        Self { loss_to_detect: Some(elo), may_improve: true, ..self }
    }

    /// A baseline has several times the games of a check, so that its own error matters little. A
    /// check that stops early seldom plays half of its games.
    pub(super) fn baseline_games(&self) -> u64 {
        let factor = if self.loss_to_detect.is_some() { 2 } else { 4 };
        self.settings.games.saturating_mul(factor)
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.settings.names().join(" vs "))
    }
}
