use std::fmt::Display;
use std::str::FromStr;

use crate::CreateError;

/// What follows the colon in a bot's name, such as `nodes=20000,depth=6`.
///
/// A factory takes the options that it knows, and the [`Registry`](crate::Registry) refuses the rest.
#[derive(Debug)]
pub struct Options<'a> {
    bot: &'a str,
    text: Option<&'a str>,
    known: Vec<&'static str>,
}

impl<'a> Options<'a> {
    pub(crate) const fn new(bot: &'a str, text: Option<&'a str>) -> Self {
        Self { bot, text, known: Vec::new() }
    }

    /// The value of `name=value`, or `None` if that option is not given.
    ///
    /// # Errors
    /// If the value does not parse, or is given twice.
    pub fn take<T>(&mut self, name: &'static str) -> Result<Option<T>, CreateError>
    where
        T: FromStr<Err: Display>,
    {
        self.known.push(name);
        let mut values = self.pairs().filter(|&(key, _)| key == name).map(|(_, value)| value);
        match (values.next(), values.next()) {
            (None, _) => Ok(None),
            (Some(""), _) => Err(self.invalid(name, format!("it needs a value, as in {name}=1"))),
            (Some(value), None) => value.parse().map(Some).map_err(|why| self.invalid(name, why)),
            (Some(_), Some(_)) => Err(self.invalid(name, "it is given twice")),
        }
    }

    /// All of the text, for a bot whose option is not a list of pairs.
    pub fn take_text(&mut self) -> &'a str {
        self.text.take().unwrap_or_default()
    }

    /// The error for an option whose value the bot cannot use.
    pub fn invalid(&self, name: &str, reason: impl Display) -> CreateError {
        let (bot, option) = (self.bot.to_owned(), name.to_owned());
        CreateError::InvalidOption { bot, option, reason: reason.to_string() }
    }

    /// Refuses any option that the factory did not ask for.
    pub(crate) fn finish(self) -> Result<(), CreateError> {
        let Some((key, _)) = self.pairs().find(|(key, _)| !self.known.contains(key)) else {
            return Ok(());
        };
        let known = self.known.into_iter().map(str::to_owned).collect();
        Err(CreateError::UnknownOption { bot: self.bot.to_owned(), option: key.to_owned(), known })
    }

    fn pairs(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let pairs = self.text.into_iter().flat_map(|text| text.split(','));
        pairs.map(|pair| pair.split_once('=').unwrap_or((pair, "")))
    }
}
