//! The options that a bot declares.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// One option of a bot: its name, its type and range, and its default.
///
/// A bot declares an option once, in [`Bot::options`](crate::Bot::options). It can then be set
/// after the colon of the bot's name, over an engine protocol and by a tuner, and shows in help.
/// Names match without regard to case.
///
/// ```
/// # use quoridor_bot_api::{Bot, BotError, Context, OptionError, OptionSpec, Registry, Report};
/// struct Digger {
///     depth: u32,
/// }
///
/// impl Bot for Digger {
///     fn options(&self) -> Vec<OptionSpec> {
///         vec![OptionSpec::integer("Depth", self.depth.into(), 1..=9)]
///     }
///
///     fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
///         self.depth = OptionSpec::find(&self.options(), name)?.parse(value)?;
///         Ok(())
///     }
/// #     fn choose(&mut self, _: &mut Context<'_>) -> Result<Report, BotError> {
/// #         Err(BotError::GameOver)
/// #     }
/// }
///
/// let mut registry = Registry::new();
/// registry.register("digger", |_| Ok(Box::new(Digger { depth: 2 })));
/// assert!(registry.create("digger:depth=5").is_ok());
/// assert!(registry.create("digger:depth=50").is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionSpec {
    name: String,
    kind: OptionKind,
    description: String,
}

/// The values that an option takes. It displays as a phrase such as "a whole number from 1 to 9".
///
/// `default` is the value that the bot plays with if nobody sets the option from now on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// A whole number.
    #[non_exhaustive]
    Integer {
        /// The value unless another is set. Only an optional number can have none.
        default: Option<i64>,
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
        /// Whether the option can be without a value, as a limit can. Empty text clears it.
        is_optional: bool,
    },
    /// `true` or `false`.
    #[non_exhaustive]
    Switch {
        /// The value unless another is set.
        default: bool,
    },
    /// One of a list of words, in any case.
    #[non_exhaustive]
    Choice {
        /// The value unless another is set.
        default: String,
        /// All the values.
        choices: Vec<String>,
    },
    /// Any one line of text.
    #[non_exhaustive]
    Text {
        /// The value unless another is set.
        default: String,
    },
}

/// Why an option was not set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// The bot has no option of that name.
    #[error("there is no option {name:?}; the options are: {}", list(known))]
    #[non_exhaustive]
    Unknown {
        /// The name asked for, or its first 100 characters.
        name: String,
        /// The options that the bot has.
        known: Vec<String>,
    },
    /// The bot cannot use the value.
    #[error("the option {name} is wrong: {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The option's name.
        name: String,
        /// What is wrong with the value.
        reason: String,
    },
}

/// Names for a message.
pub(crate) fn list(names: &[String]) -> String {
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

impl OptionSpec {
    fn new(name: &str, kind: OptionKind) -> Self {
        Self { name: name.to_owned(), kind, description: String::new() }
    }

    /// An option that is a whole number within a range.
    pub fn integer(name: &str, default: i64, range: RangeInclusive<i64>) -> Self {
        let (min, max) = range.into_inner();
        let default = Some(default);
        Self::new(name, OptionKind::Integer { default, min, max, is_optional: false })
    }

    /// An option that is a whole number within a range, or has no value, such as a limit.
    pub fn optional_integer(name: &str, default: Option<i64>, range: RangeInclusive<i64>) -> Self {
        let (min, max) = range.into_inner();
        Self::new(name, OptionKind::Integer { default, min, max, is_optional: true })
    }

    /// An option that is `true` or `false`.
    pub fn switch(name: &str, default: bool) -> Self {
        Self::new(name, OptionKind::Switch { default })
    }

    /// An option that is one of a list of words.
    pub fn choice(
        name: &str,
        default: &str,
        choices: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let choices = choices.into_iter().map(Into::into).collect();
        Self::new(name, OptionKind::Choice { default: default.to_owned(), choices })
    }

    /// An option that is any line of text, such as the path of a file.
    pub fn text(name: &str, default: &str) -> Self {
        Self::new(name, OptionKind::Text { default: default.to_owned() })
    }

    /// Adds a few words for help, which say what the option does.
    #[must_use]
    pub fn with_description(mut self, description: &str) -> Self {
        description.clone_into(&mut self.description);
        self
    }

    /// The option's name, as the bot spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The option's type, with its range and default.
    pub fn kind(&self) -> &OptionKind {
        &self.kind
    }

    /// What the option does, or empty text if the bot does not say.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Finds the option of that name, in any case.
    ///
    /// # Errors
    /// If there is none. The error lists those that there are.
    pub fn find<'a>(options: &'a [Self], name: &str) -> Result<&'a Self, OptionError> {
        let found = options.iter().find(|option| option.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| OptionError::Unknown {
            name: name.chars().take(100).collect(),
            known: options.iter().map(|option| option.name.clone()).collect(),
        })
    }

    /// Checks a value against the option's type and range, and converts it. A choice is given as
    /// the bot spells it.
    ///
    /// # Errors
    /// If the option does not take the value, or a `T` cannot hold it.
    pub fn parse<T>(&self, value: &str) -> Result<T, OptionError>
    where
        T: FromStr<Err: Display>,
    {
        let Some(value) = self.kind.normalize(value) else {
            return Err(self.invalid(format!("it takes {}, not {value:?}", self.kind)));
        };
        value.parse().map_err(|why| self.invalid(why))
    }

    /// Checks and converts the value of an [optional number](Self::optional_integer), which is
    /// `None` for empty text.
    ///
    /// # Errors
    /// If the option does not take the value, or a `T` cannot hold it.
    pub fn parse_optional<T>(&self, value: &str) -> Result<Option<T>, OptionError>
    where
        T: FromStr<Err: Display>,
    {
        if value.is_empty() && matches!(self.kind, OptionKind::Integer { is_optional: true, .. }) {
            return Ok(None);
        }
        self.parse(value).map(Some)
    }

    /// The error for a value that the bot cannot use, for a reason of its own.
    pub fn invalid(&self, reason: impl Display) -> OptionError {
        OptionError::Invalid { name: self.name.clone(), reason: reason.to_string() }
    }
}

impl OptionKind {
    /// The usual spelling of a value, if it is one of this kind.
    fn normalize(&self, value: &str) -> Option<String> {
        match self {
            Self::Integer { min, max, .. } => {
                let number = value.parse().ok().filter(|number| (*min..=*max).contains(number));
                number.as_ref().map(i64::to_string)
            }
            Self::Switch { .. } => {
                value.to_ascii_lowercase().parse().ok().as_ref().map(bool::to_string)
            }
            Self::Choice { choices, .. } => {
                choices.iter().find(|choice| choice.eq_ignore_ascii_case(value)).cloned()
            }
            Self::Text { .. } if value.contains(char::is_control) => None,
            Self::Text { .. } => Some(value.to_owned()),
        }
    }
}

impl Display for OptionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer { min, max: i64::MAX, .. } => write!(f, "a whole number from {min}"),
            Self::Integer { min, max, .. } => write!(f, "a whole number from {min} to {max}"),
            Self::Switch { .. } => f.write_str("true or false"),
            Self::Choice { choices, .. } => write!(f, "one of {}", list(choices)),
            Self::Text { .. } => f.write_str("a line of text"),
        }
    }
}
