use std::ffi::OsString;
use std::time::Duration;

use quoridor_bot_api::CreateError;

use super::launch::Launch;

/// A program that speaks UGI, which [`start_ugi`](crate::OutsideEngines::start_ugi) makes a bot.
///
/// The bot keeps one process from game to game. If that ends, hangs, floods its output, oversteps
/// its time or plays an illegal move, the bot gives the reason as its error, and starts another when
/// it is next needed. A process goes together with all that it started: when the bot is dropped, and
/// on Unix also when this program dies.
///
/// The bot [is repeatable](quoridor_bot_api::Bot::is_repeatable) if the engine has an option
/// `Seed`, which is then set for each game. The engine's other options are the bot's options, and
/// are set again in each new process. Its [files](quoridor_bot_api::Bot::files) are those that the
/// command and the options' values name.
///
/// ```
/// # use quoridor_protocol::{OutsideEngines, UgiCommand};
/// let command = UgiCommand::parse("./no-such-engine --fast")?;
/// assert!(OutsideEngines::new().start_ugi(command).is_err());
/// # Ok::<(), quoridor_bot_api::CreateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct UgiCommand {
    pub(super) launch: Launch,
}

impl UgiCommand {
    /// That program with those arguments.
    pub fn new(
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { launch: Launch::new(program.into(), arguments) }
    }

    /// A program and its arguments in one line. Quotes group words, but no shell runs the line.
    ///
    /// # Errors
    /// If the line is empty, or a quote is not closed.
    pub fn parse(line: &str) -> Result<Self, CreateError> {
        Ok(Self { launch: Launch::parse("ugi", line)? })
    }

    /// Sets what messages call the engine, in place of its command.
    #[must_use]
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.launch.name = name.into();
        self
    }

    /// Sets the time allowed for an answer that has no time limit of its own; 20 seconds
    /// by default.
    #[must_use]
    pub fn with_patience(mut self, patience: Duration) -> Self {
        self.launch.patience = patience;
        self
    }
}
