use std::fmt::Display;
use std::str::FromStr;

use crate::{Bot, CreateError, OptionError, OptionKind, OptionSpec};

/// The options that a bot is made with: what follows the colon in its name, such as
/// `nodes=20000,depth=6`, and any pairs given to [`create_with`](crate::Registry::create_with).
///
/// A factory takes those that it needs to make the bot. The [`Registry`](crate::Registry) sets the
/// others if the bot [declares them](Bot::options), and refuses them if not.
#[derive(Debug)]
pub struct Options<'a> {
    bot: &'a str,
    text: Option<&'a str>,
    extra_pairs: &'a [(String, String)],
    /// The names that the factory has asked for.
    taken: Vec<&'static str>,
}

impl<'a> Options<'a> {
    pub(crate) const fn new(
        bot: &'a str,
        text: Option<&'a str>,
        extra_pairs: &'a [(String, String)],
    ) -> Self {
        Self { bot, text, extra_pairs, taken: Vec::new() }
    }

    /// The value of `name=value`, or `None` if that option is not given in exactly that spelling.
    ///
    /// # Errors
    /// If the value does not parse, or is given twice.
    pub fn take<T>(&mut self, name: &'static str) -> Result<Option<T>, CreateError>
    where
        T: FromStr<Err: Display>,
    {
        self.taken.push(name);
        let mut values = self.pairs().filter(|&(key, _)| key == name).map(|(_, value)| value);
        match (values.next(), values.next()) {
            (None, _) => Ok(None),
            (Some(""), _) => Err(self.needs_value(name)),
            (Some(value), None) => value.parse().map(Some).map_err(|why| self.invalid(name, why)),
            (Some(_), Some(_)) => Err(self.given_twice(name)),
        }
    }

    /// All of the text after the colon, for a bot whose option is not a list of pairs.
    pub fn take_text(&mut self) -> &'a str {
        self.text.take().unwrap_or_default()
    }

    /// The error for an option whose value the bot cannot use.
    pub fn invalid(&self, name: &str, reason: impl Display) -> CreateError {
        CreateError::InvalidOption {
            bot: self.bot.to_owned(),
            option: name.to_owned(),
            reason: reason.to_string(),
        }
    }

    /// Sets each option that the factory did not take, or refuses it if the bot has no such option.
    pub(crate) fn set_remaining(
        mut self,
        bot: &mut dyn Bot,
        spec: &'a str,
    ) -> Result<(), CreateError> {
        if self.text.is_none() {
            // Text that was taken whole, such as an engine's command, says which bot this is.
            self.bot = spec;
        }
        for (name, value) in self.pairs().filter(|(name, _)| !self.taken.contains(name)) {
            let declared = bot.options();
            let option =
                OptionSpec::find(&declared, name).map_err(|_| self.unknown(name, &declared))?;
            if self.pairs().filter(|(other, _)| other.eq_ignore_ascii_case(name)).count() > 1 {
                return Err(self.given_twice(name));
            }
            if value.is_empty() && !matches!(option.kind(), OptionKind::Text { .. }) {
                return Err(self.needs_value(name));
            }
            let result = option.parse::<String>(value);
            match result.and_then(|value| bot.set_option(option.name(), &value)) {
                Ok(()) => {}
                Err(OptionError::Invalid { reason, .. }) => return Err(self.invalid(name, reason)),
                Err(error) => return Err(self.invalid(name, error)),
            }
        }
        Ok(())
    }

    fn pairs(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let written = self.text.into_iter().flat_map(|text| text.split(','));
        let written = written.map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        written.chain(self.extra_pairs.iter().map(|(name, value)| (name.as_str(), value.as_str())))
    }

    fn needs_value(&self, name: &str) -> CreateError {
        self.invalid(name, format!("it needs a value, as in {name}=1"))
    }

    fn given_twice(&self, name: &str) -> CreateError {
        self.invalid(name, "it is given twice")
    }

    fn unknown(&self, name: &str, declared: &[OptionSpec]) -> CreateError {
        let mut known: Vec<String> = self.taken.iter().map(|&name| name.to_owned()).collect();
        for option in declared {
            if !self.taken.iter().any(|taken| taken.eq_ignore_ascii_case(option.name())) {
                known.push(option.name().to_owned());
            }
        }
        CreateError::UnknownOption { bot: self.bot.to_owned(), option: name.to_owned(), known }
    }
}
