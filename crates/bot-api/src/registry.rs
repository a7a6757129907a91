use std::fmt;
use std::sync::Arc;

use crate::option_spec::list;
use crate::{Bot, Options};

/// Room for the command of an outside engine. Names go into messages and files.
const MAX_SPEC_BYTES: usize = 4096;

type Factory = Arc<dyn Fn(&mut Options<'_>) -> Result<Box<dyn Bot>, CreateError> + Send + Sync>;

/// Makes bots from names such as `hard` or `expert:nodes=20000`. It is cheap to clone.
///
/// ```
/// # use quoridor_bot_api::{Bot, BotError, Context, Registry, Report};
/// struct Digger(u32);
/// # impl Bot for Digger {
/// #     fn choose(&mut self, _: &mut Context<'_>) -> Result<Report, BotError> {
/// #         Err(BotError::GameOver)
/// #     }
/// # }
///
/// let mut registry = Registry::new();
/// registry.register("digger", |options| Ok(Box::new(Digger(options.take("depth")?.unwrap_or(2)))));
/// assert!(registry.create("digger:depth=5").is_ok());
/// assert!(registry.create("digger:width=5").is_err());
/// ```
#[derive(Clone, Default)]
pub struct Registry {
    factories: Arc<Vec<(String, Factory)>>,
}

/// Why a bot could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CreateError {
    /// No bot has that name.
    #[error("there is no bot {name:?}; the bots are: {}", list(known))]
    #[non_exhaustive]
    UnknownBot {
        /// The name asked for.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// The bot has no such option.
    #[error("the bot {bot} has no option {option:?}; its options are: {}", list(known))]
    #[non_exhaustive]
    UnknownOption {
        /// The bot's name.
        bot: String,
        /// The option asked for.
        option: String,
        /// The options that it has.
        known: Vec<String>,
    },
    /// The bot cannot use the option's value.
    #[error("the option {option} of the bot {bot} is wrong: {reason}")]
    #[non_exhaustive]
    InvalidOption {
        /// The bot's name.
        bot: String,
        /// The option's name.
        option: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The bot could not start, for that reason.
    #[error("{0}")]
    Failed(String),
}

impl Registry {
    /// A registry without bots.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a bot, in place of any that has the same name.
    pub fn register<F>(&mut self, name: &str, factory: F) -> &mut Self
    where
        F: Fn(&mut Options<'_>) -> Result<Box<dyn Bot>, CreateError> + Send + Sync + 'static,
    {
        let factories = Arc::make_mut(&mut self.factories);
        match factories.iter_mut().find(|(known, _)| known == name) {
            Some(entry) => entry.1 = Arc::new(factory),
            None => factories.push((name.to_owned(), Arc::new(factory))),
        }
        self
    }

    /// The names, in the order in which they were registered.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.factories.iter().map(|(name, _)| name.as_str())
    }

    /// Makes a bot from `name` or `name:options`. A name that was registered with a colon in it
    /// matches as a whole. If no name matches exactly, letter case does not matter.
    ///
    /// # Errors
    /// If the name or an option is unknown, a value is wrong, the whole has more than 4,096 bytes,
    /// or the bot cannot start.
    pub fn create(&self, spec: &str) -> Result<Box<dyn Bot>, CreateError> {
        self.create_with(spec, &[])
    }

    /// Makes a bot from `name` or `name:options`, with more options as pairs of a name and a value.
    /// They count like those after the colon, but may hold commas, and also reach a bot that reads
    /// its text as a whole, such as an outside engine.
    ///
    /// # Errors
    /// If the name or an option is unknown, a value is wrong or given twice, `spec` has more than
    /// 4,096 bytes, or the bot cannot start.
    pub fn create_with(
        &self,
        spec: &str,
        options: &[(String, String)],
    ) -> Result<Box<dyn Bot>, CreateError> {
        if spec.len() > MAX_SPEC_BYTES {
            let reason =
                format!("a bot's name has at most {MAX_SPEC_BYTES} bytes, options included");
            return Err(CreateError::Failed(reason));
        }
        let (name, text) = match spec.split_once(':') {
            Some((name, text)) if self.factory(spec).is_none() => (name, Some(text)),
            _ => (spec, None),
        };
        let factory = self.factory(name).ok_or_else(|| CreateError::UnknownBot {
            name: name.to_owned(),
            known: self.names().map(str::to_owned).collect(),
        })?;
        let mut options = Options::new(name, text, options);
        let mut bot = factory(&mut options)?;
        options.set_remaining(bot.as_mut(), spec)?;
        Ok(bot)
    }

    fn factory(&self, name: &str) -> Option<&Factory> {
        let find = |is_same: fn(&str, &str) -> bool| {
            self.factories.iter().find(|(known, _)| is_same(known, name))
        };
        find(str::eq).or_else(|| find(str::eq_ignore_ascii_case)).map(|(_, factory)| factory)
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}
