//! One move of a bot, outside a match.

use quoridor_rules::Game;

use crate::{Bot, BotError, Context, CreateError, Limits, Random, Registry, Report, Stop};

/// Why [`Registry::choose`] gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChooseError {
    /// The registry cannot make the bot.
    #[error(transparent)]
    Create(#[from] CreateError),
    /// The bot gave no move.
    #[error("the bot gave no move: {0}")]
    Bot(#[from] BotError),
    /// The signal to stop was raised.
    #[error("the bot was stopped")]
    Stopped,
}

impl Registry {
    /// The move of a bot that is made for it, so that the same arguments give the same move.
    ///
    /// # Errors
    /// If there is no such bot, it breaks down, or `stop` is raised. A hurried move is not given,
    /// since it could differ from the one that the bot would have made.
    pub fn choose(
        &self,
        spec: &str,
        game: &Game,
        seed: u64,
        limits: Limits,
        stop: &Stop,
    ) -> Result<Report, ChooseError> {
        self.create(spec)?.choose_afresh(game, seed, limits, stop)
    }
}

impl dyn Bot + '_ {
    /// As [`Registry::choose`], for a bot that has been made: it forgets what it has seen before.
    ///
    /// # Errors
    /// If the bot gives no move, or `stop` is raised.
    pub fn choose_afresh(
        &mut self,
        game: &Game,
        seed: u64,
        limits: Limits,
        stop: &Stop,
    ) -> Result<Report, ChooseError> {
        self.new_game(seed)?;
        let report = self.choose_with_seed(game, seed, limits, stop);
        if stop.is_raised() {
            return Err(ChooseError::Stopped);
        }
        Ok(report?)
    }

    /// Chooses a move with the draws of that seed. The bot keeps what it remembers.
    ///
    /// # Errors
    /// If the game is over, or the bot has broken down.
    pub fn choose_with_seed(
        &mut self,
        game: &Game,
        seed: u64,
        limits: Limits,
        stop: &Stop,
    ) -> Result<Report, BotError> {
        self.choose(
            &mut Context::new(game, &mut Random::new(seed)).with_limits(limits).with_stop(stop),
        )
    }
}
