//! The `option` and `setoption` lines.

use std::fmt::Display;

use quoridor_bot_api::{OptionKind, OptionSpec};
use quoridor_text::printable;

/// How a text without characters is written.
const EMPTY: &str = "<empty>";

/// The line that declares an option, unless UGI has no type for it.
///
/// A `spin` always has a value, so for an optional number the one below its range means none.
pub(crate) fn write(option: &OptionSpec) -> Option<String> {
    let kind = match option.kind() {
        OptionKind::Integer { default, min, max, .. } => {
            let min = no_value(option).unwrap_or(*min);
            format!("spin default {} min {min} max {max}", default.unwrap_or(min))
        }
        OptionKind::Switch { default, .. } => format!("check default {default}"),
        OptionKind::Choice { default, choices, .. } => {
            let choices: Vec<_> = choices.iter().map(|choice| format!(" var {choice}")).collect();
            format!("combo default {default}{}", choices.concat())
        }
        OptionKind::Text { default, .. } if default.is_empty() => format!("string default {EMPTY}"),
        OptionKind::Text { default, .. } => format!("string default {default}"),
        _ => return None,
    };
    Some(printable(&format!("option name {} type {kind}", option.name())))
}

/// The number that stands for no value, if the option can be without one.
fn no_value(option: &OptionSpec) -> Option<i64> {
    match option.kind() {
        OptionKind::Integer { min, is_optional: true, .. } => min.checked_sub(1),
        _ => None,
    }
}

/// A value from `setoption`, as the bot's `set_option` takes it.
pub(crate) fn read_value<'a>(option: &OptionSpec, value: &'a str) -> &'a str {
    let is_none = no_value(option).is_some_and(|none| value.parse() == Ok(none));
    if is_none || value == EMPTY { "" } else { value }
}

/// The option that a line declares. A button is none, since it has no value, and nor is a line that
/// could not be shown or sent back as it is.
pub(crate) fn read(line: &str) -> Option<OptionSpec> {
    let words: Vec<_> = line.split_whitespace().collect();
    if words.iter().any(|&word| printable(word) != word) {
        return None;
    }
    let words = words.strip_prefix(&["option", "name"])?;
    let (name, rest) = words.split_at(words.iter().position(|&word| word == "type")?);
    let ["type", kind, fields @ ..] = rest else { return None };
    if name.is_empty() {
        return None;
    }
    let name = name.join(" ");
    let field = |keyword| values(fields, keyword).next();
    let default = field("default").filter(|text| text != EMPTY).unwrap_or_default();
    match *kind {
        "spin" => {
            let number =
                |keyword, otherwise| field(keyword).map_or(Some(otherwise), |text| integer(&text));
            match (number("min", i64::MIN), number("max", i64::MAX), number("default", 0)) {
                (Some(min), Some(max), Some(default)) => {
                    Some(OptionSpec::integer(&name, default, min..=max))
                }
                // Some engines have a `spin` of fractions.
                _ => Some(OptionSpec::text(&name, &default)),
            }
        }
        "check" => Some(OptionSpec::switch(&name, default.eq_ignore_ascii_case("true"))),
        "combo" => Some(OptionSpec::choice(&name, &default, values(fields, "var"))),
        "string" => Some(OptionSpec::text(&name, &default)),
        _ => None,
    }
}

/// The text after each use of a keyword, up to the next keyword.
fn values<'a>(fields: &'a [&str], keyword: &'a str) -> impl Iterator<Item = String> {
    let groups = fields.chunk_by(|_, next| !["default", "min", "max", "var"].contains(next));
    groups.filter(move |group| group[0] == keyword).map(|group| group[1..].join(" "))
}

/// A whole number, or the nearest one that an option can have.
fn integer(text: &str) -> Option<i64> {
    let number: i128 = text.parse().ok()?;
    Some(number.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
}

/// An option that [`read`] gave, with a value that it takes as its default.
pub(crate) fn with_default(option: &OptionSpec, value: &str) -> OptionSpec {
    let name = option.name();
    match option.kind() {
        OptionKind::Integer { min, max, .. } => {
            OptionSpec::integer(name, integer(value).unwrap_or(*min), *min..=*max)
        }
        OptionKind::Switch { .. } => OptionSpec::switch(name, value == "true"),
        OptionKind::Choice { choices, .. } => OptionSpec::choice(name, value, choices),
        _ => OptionSpec::text(name, value),
    }
}

/// The line that sets an option.
pub(crate) fn write_setting(name: &str, value: impl Display) -> String {
    match value.to_string().as_str() {
        "" => format!("setoption name {name} value {EMPTY}"),
        value => format!("setoption name {name} value {value}"),
    }
}

/// The name and the value in the words after `setoption`.
pub(crate) fn read_setting(words: &[&str]) -> Result<(String, String), String> {
    let end_of_name = words.iter().position(|word| word.eq_ignore_ascii_case("value"));
    match end_of_name.map(|end| words.split_at(end)) {
        Some(([first, name @ ..], [_, value @ ..])) if first.eq_ignore_ascii_case("name") => {
            Ok((name.join(" "), value.join(" ")))
        }
        _ => Err("setoption takes name NAME value VALUE".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_type_is_written_as_it_was_read() {
        for line in [
            "option name Wall Cost type spin default 3 min -5 max 9",
            "option name Ponder type check default true",
            "option name Style type combo default Calm var Calm var Very Wild",
            "option name Style type combo default Calm",
            "option name Book type string default <empty>",
        ] {
            assert_eq!(super::write(&super::read(line).unwrap()).unwrap(), line);
        }
    }
}
