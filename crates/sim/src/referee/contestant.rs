//! A bot that cannot be trusted, and what it takes to make it again.

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use quoridor_bot_api::{Bot, BotError, Context, CreateError, Limits, Registry};
use quoridor_rules::Move;

use crate::{BotSettings, Error};

/// A reason for a forfeit is cut to this many characters.
const MAX_REASON: usize = 500;

/// One bot of a run, on one thread.
pub(crate) struct Contestant<'a> {
    registry: &'a Registry,
    /// The name that the registry knows.
    spec: &'a str,
    options: BTreeMap<String, String>,
    /// Any clock here is that at the start of a game.
    pub(super) limits: Limits,
    pub(crate) bot: Box<dyn Bot>,
    /// Whether the bot has forfeited, and so may be in any state. It is made anew before it plays again.
    pub(super) has_failed: bool,
}

impl<'a> Contestant<'a> {
    pub(super) fn new(
        registry: &'a Registry,
        spec: &'a str,
        settings: BotSettings,
    ) -> Result<Self, Error> {
        let bot = create(registry, spec, &settings.options).map_err(|error| {
            match (error, &settings.name) {
                (CreateError::Failed(why), Some(name)) => {
                    CreateError::Failed(format!("{name}: {why}"))
                }
                (error, _) => error,
            }
        })?;
        let limits = settings.limits();
        Ok(Self { registry, spec, options: settings.options, limits, bot, has_failed: false })
    }

    pub(super) fn is_repeatable(&self) -> bool {
        !self.limits.is_timed() && self.bot.is_repeatable()
    }

    fn restart(&mut self) -> Result<(), Error> {
        self.bot = create(self.registry, self.spec, &self.options)?;
        self.has_failed = false;
        Ok(())
    }

    /// Changes options. If the bot refuses one, it is created again with all of them.
    pub(crate) fn set_options(&mut self, values: &[(String, String)]) -> Result<(), Error> {
        self.options.extend(values.iter().cloned());
        if self.has_failed {
            // It gets them when it is made anew, before its next game.
            return Ok(());
        }
        let are_set = values.iter().all(|(name, value)| self.bot.set_option(name, value).is_ok());
        if are_set { Ok(()) } else { self.restart() }
    }

    /// Tells the bot of a new game. An error is what went wrong, in words that follow "it".
    pub(super) fn new_game(&mut self, seed: u64) -> Result<(), String> {
        if self.has_failed {
            self.restart().map_err(|why| reason("could not be restarted", &why.to_string()))?;
        }
        catch_failure(|| self.bot.new_game(seed))
    }

    /// The bot's move and score. An error is what went wrong, in words that follow "it".
    #[inline]
    pub(super) fn choose(
        &mut self,
        context: &mut Context<'_>,
    ) -> Result<(Move, Option<i32>), String> {
        // Reading the report where it lies is measurably faster than moving it.
        catch_failure(|| match self.bot.choose(context) {
            Ok(ref report) => Ok((report.best_move(), report.score())),
            Err(error) => Err(error),
        })
    }
}

/// Calls into a bot, and turns its error or panic into words.
#[expect(clippy::inline_always, reason = "a call here costs quick games a tenth of their speed")]
#[inline(always)]
pub(crate) fn catch_failure<T>(call: impl FnOnce() -> Result<T, BotError>) -> Result<T, String> {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(error)) => Err(reason("failed", &error.to_string())),
        Err(panic) => Err(reason("panicked", panic_message(&*panic))),
    }
}

fn create(
    registry: &Registry,
    spec: &str,
    options: &BTreeMap<String, String>,
) -> Result<Box<dyn Bot>, CreateError> {
    let options: Vec<_> = options.clone().into_iter().collect();
    registry.create_with(spec, &options)
}

#[cold]
pub(crate) fn reason(verb: &str, cause: &str) -> String {
    format!("{verb}: {cause}").chars().take(MAX_REASON).collect()
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref().copied()).unwrap_or("no message")
}
