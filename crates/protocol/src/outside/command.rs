use std::ffi::OsString;
use std::time::Duration;

use quoridor_bot_api::{Bot, CreateError};

use super::bot::OutsideBot;
use crate::line::excerpt;

/// How to start a program that speaks UGI, and how long to wait for it.
///
/// The bot keeps one process from game to game. If that ends, hangs, floods its output, oversteps
/// its time or plays an illegal move, the bot gives the reason as its error, and starts another when
/// it is next needed. A process goes together with all that it started: when the bot is dropped, and
/// on Unix also when this program dies.
///
/// The bot [is repeatable](Bot::is_repeatable) if the engine has an option `Seed`, which is then
/// set for each game.
///
/// ```
/// # use quoridor_bot_api::Registry;
/// # use quoridor_protocol::UgiCommand;
/// let mut registry = Registry::new();
/// registry.register("ugi", |options| UgiCommand::parse(options.take_text())?.start());
/// assert!(registry.create("ugi:./no-such-engine --fast").is_err());
/// ```
#[derive(Clone, Debug)]
pub struct UgiCommand {
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    pub(super) grace: Duration,
    pub(super) patience: Duration,
}

impl UgiCommand {
    /// That program with those arguments.
    pub fn new(
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        Self {
            program: program.into(),
            arguments: arguments.into_iter().map(Into::into).collect(),
            grace: Duration::from_millis(500),
            patience: Duration::from_secs(20),
        }
    }

    /// A program and its arguments in one line. Quotes group words, but no shell runs the line.
    ///
    /// # Errors
    /// If the line is empty, or a quote is not closed.
    pub fn parse(line: &str) -> Result<Self, CreateError> {
        let wrong = |why: &str| CreateError::Failed(format!("the engine's command {why}"));
        // On Windows a backslash is part of a path.
        let escaped = if cfg!(windows) { line.replace('\\', r"\\") } else { line.to_owned() };
        let words =
            shlex::split(&escaped).ok_or_else(|| wrong("has a quote that is not closed"))?;
        let (program, arguments) = words.split_first().ok_or_else(|| wrong("is empty"))?;
        Ok(Self::new(program, arguments))
    }

    /// The same with that much allowed beyond every time limit; 500 ms by default.
    #[must_use]
    pub fn with_grace(mut self, grace: Duration) -> Self {
        self.grace = grace;
        self
    }

    /// The same with that much allowed for an answer that has no time limit of its own; 20 seconds
    /// by default.
    #[must_use]
    pub fn with_patience(mut self, patience: Duration) -> Self {
        self.patience = patience;
        self
    }

    /// Starts the engine, and waits until it is ready.
    ///
    /// # Errors
    /// If it cannot be started, or does not answer `ugi` and `isready`.
    pub fn start(&self) -> Result<Box<dyn Bot>, CreateError> {
        let bot = OutsideBot::start(self.clone()).map_err(|why| {
            let program = excerpt(&self.program.to_string_lossy());
            CreateError::Failed(format!("cannot start the engine {program}: {why}"))
        })?;
        Ok(Box::new(bot))
    }
}
