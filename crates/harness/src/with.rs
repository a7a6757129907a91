//! `--with I:KEY=VALUE`: a name, a limit or an option for one bot.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use quoridor_sim::BotSettings;
use quoridor_text::excerpt;

use crate::bots::speaks_qtp;
use crate::output::Failure;

const KEYS: &str = "name, tc, ms, nodes, depth and option.NAME";

/// The most characters of an argument that a message repeats.
const QUOTED_CHARS: usize = 100;

#[derive(Debug, clap::Args)]
pub(crate) struct WithArgs {
    /// For the Ith bot only, from 1; the keys are name, tc, ms, nodes, depth and option.NAME
    #[arg(long, value_name = "I:KEY=VALUE", help_heading = "Limits")]
    with: Vec<String>,
}

impl WithArgs {
    /// The settings of each of those bots.
    pub(crate) fn bot_settings(&self, bots: &[String]) -> Result<Vec<BotSettings>, Failure> {
        let mut settings = vec![BotSettings::new(); bots.len()];
        for text in &self.with {
            apply(text, &mut settings)
                .map_err(|why| Failure::wrong_call(format!("--with {}: {why}", quoted(text))))?;
        }
        for (bot, own) in bots.iter().zip(&settings) {
            if speaks_qtp(bot) && (own.nodes.is_some() || own.depth.is_some()) {
                return Err(Failure::wrong_call("a QTP engine cannot be told nodes or a depth"));
            }
        }
        Ok(settings)
    }
}

fn apply(text: &str, settings: &mut [BotSettings]) -> Result<(), String> {
    let form = "it takes a bot's number from 1, a key and a value, such as 1:nodes=1000";
    let (number, assignment) = text.split_once(':').ok_or(form)?;
    let (key, value) = assignment.split_once('=').ok_or(form)?;
    let number: NonZeroUsize = number.parse().map_err(|_| form)?;
    let count = settings.len();
    let own = settings.get_mut(number.get() - 1).ok_or(format!("there are only {count} bots"))?;
    let was_set = match (key, key.strip_prefix("option.")) {
        ("name", _) => own.name.replace(value.into()).is_some(),
        ("tc", _) => own.tc.replace(parse(value)?).is_some(),
        ("ms", _) => own.ms.replace(parse(value)?).is_some(),
        ("nodes", _) => own.nodes.replace(parse(value)?).is_some(),
        ("depth", _) => own.depth.replace(parse(value)?).is_some(),
        (_, Some(name)) if !name.is_empty() => {
            own.options.insert(name.into(), value.into()).is_some()
        }
        _ => return Err(format!("there is no key \"{}\"; the keys are {KEYS}", quoted(key))),
    };
    if was_set {
        return Err(format!("bot {number} already has a value for {}", quoted(key)));
    }
    Ok(())
}

fn parse<T: FromStr<Err: Display>>(value: &str) -> Result<T, String> {
    value.parse().map_err(|why| format!("\"{}\" is no value for it: {why}", quoted(value)))
}

fn quoted(text: &str) -> String {
    excerpt(text, QUOTED_CHARS)
}
