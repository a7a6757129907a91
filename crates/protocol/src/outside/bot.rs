//! An outside engine as a [`Bot`], which starts a new process whenever the last one has failed.

use std::path::PathBuf;

use quoridor_bot_api::{Bot, BotError, Context, CreateError, OptionError, OptionSpec, Report};

use super::launch::Launch;
use super::process::Process;
use crate::line::quoted;
use crate::ugi::option::with_default;

/// Our side of a protocol, spoken with one engine's process. An error is the reason why that
/// process is of no more use.
pub(super) trait Client: Send + Sized + 'static {
    /// Greets a process that has just started, and waits until it is ready.
    fn greet(process: Process) -> Result<Self, String>;

    fn process(&mut self) -> &mut Process;

    fn new_game(&mut self, seed: u64) -> Result<(), String>;

    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, String>;

    fn is_repeatable(&self) -> bool;

    /// The options that the engine has declared.
    fn options(&self) -> &[OptionSpec];

    /// Sets a declared option to a value that it takes.
    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String>;
}

pub(super) fn start<C: Client>(launch: Launch) -> Result<Box<dyn Bot>, CreateError> {
    let client = Process::start(&launch).and_then(C::greet).map_err(|why| {
        CreateError::Failed(format!("cannot start the engine {}: {why}", quoted(&launch.name)))
    })?;
    Ok(Box::new(OutsideBot {
        launch,
        options: client.options().to_vec(),
        is_repeatable: client.is_repeatable(),
        client: Some(client),
        settings: Vec::new(),
        seed: 0,
        has_game: false,
    }))
}

struct OutsideBot<C: Client> {
    launch: Launch,
    /// None after a failure.
    client: Option<C>,
    /// The options as the first process declared them.
    options: Vec<OptionSpec>,
    /// The names and values that have been set, which each new process is given again.
    settings: Vec<(String, String)>,
    is_repeatable: bool,
    seed: u64,
    /// Whether the present process has been told of a new game.
    has_game: bool,
}

impl<C: Client> OutsideBot<C> {
    /// Talks to the engine, which is started if need be and is killed if it fails.
    fn talk<T>(&mut self, talk: impl FnOnce(&mut C) -> Result<T, String>) -> Result<T, String> {
        let mut client = match self.client.take() {
            Some(client) => client,
            None => self.restart()?,
        };
        match talk(&mut client) {
            Ok(answer) => {
                self.is_repeatable &= client.is_repeatable();
                self.client = Some(client);
                Ok(answer)
            }
            Err(reason) => {
                client.process().note(&reason);
                self.has_game = false;
                Err(reason)
            }
        }
    }

    fn restart(&self) -> Result<C, String> {
        let mut client = C::greet(Process::start(&self.launch)?)?;
        for (name, value) in &self.settings {
            client.set_option(name, value)?;
        }
        Ok(client)
    }
}

impl<C: Client> Bot for OutsideBot<C> {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        if context.position().winner().is_some() {
            return Err(BotError::GameOver);
        }
        if !self.has_game {
            self.new_game(self.seed)?;
        }
        self.talk(|client| client.choose(context)).map_err(BotError::Failed)
    }

    fn new_game(&mut self, seed: u64) -> Result<(), BotError> {
        self.seed = seed;
        self.talk(|client| client.new_game(seed)).map_err(BotError::Failed)?;
        self.has_game = true;
        Ok(())
    }

    fn is_repeatable(&self) -> bool {
        self.is_repeatable
    }

    fn files(&self) -> Vec<PathBuf> {
        let values = self.settings.iter().map(|(_, value)| value.into());
        self.launch.paths().into_iter().chain(values).filter(|path| path.is_file()).collect()
    }

    fn options(&self) -> Vec<OptionSpec> {
        let as_set = |option: &OptionSpec| {
            let setting = self.settings.iter().find(|(name, _)| name == option.name());
            setting.map_or_else(|| option.clone(), |(_, value)| with_default(option, value))
        };
        self.options.iter().map(as_set).collect()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let option = OptionSpec::find(&self.options, name)?.clone();
        let value: String = option.parse(value)?;
        self.talk(|client| client.set_option(option.name(), &value))
            .map_err(|why| option.invalid(why))?;
        self.settings.retain(|(name, _)| name != option.name());
        self.settings.push((option.name().to_owned(), value));
        Ok(())
    }
}

impl<C: Client> Drop for OutsideBot<C> {
    fn drop(&mut self) {
        if let Some(client) = &mut self.client {
            client.process().quit();
        }
    }
}
