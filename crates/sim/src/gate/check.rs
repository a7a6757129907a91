//! One match of a gate.

use std::fmt;

use quoridor_bot_api::Registry;

use crate::{BotSettings, Conditions, Simulation};

/// One match of a [`Gate`](super::Gate). It displays as `BOT vs OPPONENT`.
///
/// ```
/// let check = quoridor_sim::Check::new("planner", "blocker", 2000).with_loss_to_detect(60);
/// assert_eq!(check.to_string(), "planner vs blocker");
/// ```
#[derive(Clone, Debug)]
pub struct Check {
    bot: String,
    opponent: String,
    bot_settings: BotSettings,
    opponent_settings: BotSettings,
    conditions: Conditions,
    pub(super) games: u64,
    pub(super) may_improve: bool,
    pub(super) loss_to_detect: Option<u32>,
}

impl Check {
    /// `bot` must keep its score against `opponent` over `games` games: neither fall below its
    /// baseline nor outgrow it. Four times the games halve the margin.
    pub fn new(bot: impl Into<String>, opponent: impl Into<String>, games: u64) -> Self {
        Self {
            bot: bot.into(),
            opponent: opponent.into(),
            bot_settings: BotSettings::new(),
            opponent_settings: BotSettings::new(),
            conditions: Conditions::new(),
            games,
            may_improve: false,
            loss_to_detect: None,
        }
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

    /// Sets the board, the openings and the limits. A baseline holds only for the conditions under
    /// which it was measured.
    #[must_use]
    pub fn with_conditions(self, conditions: Conditions) -> Self {
        Self { conditions, ..self }
    }

    /// Gives the bot its own name, limits or options. With a name, its baselines outlast a change
    /// of its command.
    #[must_use]
    pub fn with_bot_settings(self, settings: BotSettings) -> Self {
        Self { bot_settings: settings, ..self }
    }

    /// Gives the opponent its own name, limits or options.
    #[must_use]
    pub fn with_opponent_settings(self, settings: BotSettings) -> Self {
        Self { opponent_settings: settings, ..self }
    }

    /// What reports and baselines call the bot.
    pub(super) fn bot_name(&self) -> &str {
        self.bot_settings.name.as_ref().unwrap_or(&self.bot)
    }

    /// What reports and baselines call the opponent.
    pub(super) fn opponent_name(&self) -> &str {
        self.opponent_settings.name.as_ref().unwrap_or(&self.opponent)
    }

    /// A baseline has several times the games of a check, so that its own error matters little. A
    /// check that stops early seldom plays half of its games.
    pub(super) fn baseline_games(&self) -> u64 {
        let factor = if self.loss_to_detect.is_some() { 2 } else { 4 };
        self.games.saturating_mul(factor)
    }

    pub(super) fn simulation<'a>(&self, registry: &'a Registry) -> Simulation<'a> {
        Simulation::new(registry, [&self.bot, &self.opponent])
            .with_conditions(self.conditions.clone())
            .with_bot_settings(0, self.bot_settings.clone())
            .with_bot_settings(1, self.opponent_settings.clone())
            .with_games(self.games)
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} vs {}", self.bot_name(), self.opponent_name())
    }
}
