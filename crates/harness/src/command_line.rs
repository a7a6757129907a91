//! The `sim` commands that we suggest, written from a run's settings.

use quoridor_sim::{Report, Settings};
use serde_json::{Value, json};

use crate::output::Failure;

/// The settings that say how games are played. Each has the name of its flag.
const CONDITIONS: &str =
    "size players walls book opening_plies tc ms nodes depth grace_ms gauntlet adjudicate";

/// A `sim` command for the bots and conditions of `settings`, with `more` at its end.
pub(crate) fn sim_command(
    program: &str,
    settings: &Settings,
    grace_ms: Option<u64>,
    more: &str,
) -> String {
    let mut words = vec![format!("{program} sim")];
    words.extend(settings.bots.iter().map(|bot| shell_quoted(bot)));
    for (own, number) in settings.with.iter().zip(1..) {
        let with =
            |setting: String| format!("--with {}", shell_quoted(&format!("{number}:{setting}")));
        words.extend(own.assignments().into_iter().map(with));
    }
    let mut values = json!(settings);
    values["grace_ms"] = grace_ms.map_or(values["clock_grace_ms"].take(), Value::from);
    if let Some(book) = &settings.book {
        values["book"] = book.name.as_str().into();
        values["opening_plies"] = Value::Null;
    }
    for name in CONDITIONS.split(' ') {
        let flag = format!("--{}", name.replace('_', "-"));
        match &values[name] {
            Value::Bool(true) => words.push(flag),
            Value::Number(number) => words.push(format!("{flag} {number}")),
            Value::String(text) => words.push(format!("{flag} {}", shell_quoted(text))),
            _ => {}
        }
    }
    words.push(more.into());
    words.join(" ")
}

/// Fails if any game was forfeited, with the command that plays the first of them again.
pub(crate) fn fail_on_forfeits(
    program: &str,
    report: &Report,
    grace_ms: Option<u64>,
) -> Result<(), Failure> {
    let Some(first) = report.first_forfeits.first() else { return Ok(()) };
    let count: u64 = report.forfeits.iter().sum();
    let replay = format!("--seed {} --replay {}", report.settings.seed, first.game);
    let command = sim_command(program, &report.settings, grace_ms, &replay);
    Err(Failure::new(format!("forfeited games: {count}. This plays the first again:\n  {command}")))
}

/// The word, quoted if a shell would otherwise change it.
pub(crate) fn shell_quoted(word: &str) -> String {
    // `shlex` would also quote a word for its `=`, which no argument needs.
    let without_equals = word.replace('=', "");
    if shlex::try_quote(&without_equals).is_ok_and(|quoted| quoted == without_equals) {
        return word.into();
    }
    shlex::try_quote(word).unwrap_or_default().into_owned()
}
