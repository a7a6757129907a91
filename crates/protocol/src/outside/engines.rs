use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use quoridor_bot_api::{Bot, CreateError, Registry, Stop};

use super::bot;
use super::command::UgiCommand;
use super::launch::{Launch, Surroundings};
use super::log::{Dialogue, LogFolder, LogPlace};
use super::qtp::{self, QtpClient};
use super::ugi::UgiClient;

/// Makes bots of other programs, which are named `ugi:COMMAND` or `qtp:COMMAND` after the protocol
/// that they speak. [`UgiCommand`] says how such a bot behaves.
///
/// Whoever can name a bot in a registry that has these can run any program. So keep it away from
/// names that come out of a file or a link.
///
/// ```
/// # use std::time::Duration;
/// # use quoridor_bot_api::Registry;
/// # use quoridor_protocol::OutsideEngines;
/// let mut registry = Registry::new();
/// OutsideEngines::new().with_grace(Duration::from_millis(100)).register(&mut registry);
/// let error = registry.create("qtp:./no-such-engine --fast").err().unwrap();
/// assert!(error.to_string().starts_with("cannot start the engine qtp:./no-such-engine --fast"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct OutsideEngines(Surroundings);

impl OutsideEngines {
    /// The names that [`register`](Self::register) adds, one for each protocol.
    #[doc(hidden)]
    pub const PROTOCOLS: &[&str] = &["ugi", "qtp"];

    /// The protocol, in lower case, and the command of a bot that is an outside engine.
    #[doc(hidden)]
    pub fn split(bot: &str) -> Option<(&'static str, &str)> {
        let (name, command) = bot.split_once(':')?;
        Some((Self::PROTOCOLS.iter().find(|it| it.eq_ignore_ascii_case(name))?, command))
    }

    /// The default settings: 500 ms of grace, no logs, and standard error hidden.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the time allowed beyond every time limit; 500 ms by default.
    #[must_use]
    pub fn with_grace(self, grace: Duration) -> Self {
        Self(Surroundings { grace: Some(grace), ..self.0 })
    }

    /// Keeps a log of each process in that folder: its dialogue and its standard error, with times.
    /// No file is overwritten. An engine does not start unless the folder can be made and written.
    #[must_use]
    pub fn with_log_folder(self, folder: impl Into<PathBuf>) -> Self {
        let folder = Arc::new(LogFolder::new(folder.into()));
        Self(Surroundings { log: Some(LogPlace::Folder(folder)), ..self.0 })
    }

    /// Keeps the log of an engine that plays one game in that file: 1 MiB, and then the last lines.
    #[must_use]
    pub fn with_log_file(self, file: impl Into<PathBuf>) -> Self {
        Self(Surroundings { log: Some(LogPlace::File(file.into())), ..self.0 })
    }

    /// Keeps the end of the latest log in that dialogue, and in no file.
    #[must_use]
    pub fn with_dialogue(self, dialogue: Dialogue) -> Self {
        Self(Surroundings { log: Some(LogPlace::Memory(dialogue)), ..self.0 })
    }

    /// Starts each engine in that folder, whose path should be absolute.
    #[must_use]
    pub fn with_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self(Surroundings { folder: Some(folder.into()), ..self.0 })
    }

    /// Caps the data of each of an engine's processes. Only Linux enforces that.
    #[must_use]
    pub fn with_memory_mb(self, megabytes: u32) -> Self {
        Self(Surroundings { memory_mb: Some(megabytes), ..self.0 })
    }

    /// The paths that the command of the bot `ugi:COMMAND` or `qtp:COMMAND` may name, without starting
    /// it. Any other bot gives `None`.
    ///
    /// # Errors
    /// If the command is empty, or a quote is not closed.
    pub fn paths_of(&self, bot: &str) -> Result<Option<Vec<PathBuf>>, CreateError> {
        let Some((protocol, line)) = Self::split(bot) else { return Ok(None) };
        Ok(Some(self.configure(Launch::parse(protocol, line)?).paths()))
    }

    /// Copies each engine's standard error to this program's, with any control characters spelled
    /// out. All of it has been copied by the time that the bot fails or is dropped.
    #[must_use]
    pub fn with_stderr_shown(self) -> Self {
        Self(Surroundings { shows_stderr: true, ..self.0 })
    }

    /// Gives up waiting for an engine to start or get ready once that signal is raised.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self(Surroundings { stop, ..self.0 })
    }

    /// Adds the bots `ugi:COMMAND` and `qtp:COMMAND`.
    pub fn register(&self, registry: &mut Registry) {
        let engines = self.clone();
        registry.register("ugi", move |options| {
            engines.start_ugi(UgiCommand::parse(options.take_text())?)
        });
        let engines = self.clone();
        registry.register("qtp", move |options| {
            let launch = Launch::parse("qtp", options.take_text())?;
            bot::start::<QtpClient>(engines.configure(Launch { patience: qtp::PATIENCE, ..launch }))
        });
    }

    /// Starts a UGI engine with these settings, and waits until it is ready.
    ///
    /// # Errors
    /// If it cannot be started or logged, or does not answer `ugi` and `isready`.
    pub fn start_ugi(&self, command: UgiCommand) -> Result<Box<dyn Bot>, CreateError> {
        bot::start::<UgiClient>(self.configure(command.launch))
    }

    fn configure(&self, launch: Launch) -> Launch {
        Launch { surroundings: self.0.clone(), ..launch }
    }
}
