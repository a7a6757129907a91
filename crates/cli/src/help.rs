//! The parts of the help that clap does not write: groups of commands, and the bots.

use std::fmt::Write;

use clap::{Arg, Command};

use crate::bot::Bots;

/// The commands whose help lists the bots.
const COMMANDS_WITH_BOTS: [&str; 9] =
    ["play", "join", "analyze", "engine", "rate", "sim", "regress", "tune", "book"];

/// The commands under their headings. A test checks that none is left out.
const GROUPS: [(&str, &[&str]); 6] = [
    ("Commands to play", &["play", "invite", "join", "puzzle", "explore", "replay", "review"]),
    ("Commands for your games", &["stats", "rating", "history", "analyses", "export", "import"]),
    ("Commands to move to another device", &["backup", "restore", "repair"]),
    ("Commands for positions", &["show", "moves", "analyze", "openings", "perft"]),
    (
        "Commands for a bot's author",
        &["check", "rate", "sim", "tournament", "merge", "regress", "tune", "book", "engine"],
    ),
    ("Commands for your shell", &["completions", "man", "help"]),
];

/// Lists the commands in groups.
pub(crate) fn with_groups(mut cli: Command) -> Command {
    cli.build();
    let (heading, literal) = (*cli.get_styles().get_header(), *cli.get_styles().get_literal());
    let mut groups = String::new();
    for (title, names) in GROUPS {
        _ = writeln!(groups, "{heading}{title}:{heading:#}");
        for command in names.iter().filter_map(|name| cli.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            _ = writeln!(groups, "  {literal}{:11}{literal:#}  {about}", command.get_name());
        }
        groups.push('\n');
    }
    cli.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{groups}\
         {heading}Options:{heading:#}\n{{options}}{{after-help}}"
    ))
}

/// Adds the defaults, and a list of the bots with the options that each declares. This makes every
/// bot, so it is only for when help is wanted.
pub(crate) fn with_bots(cli: Command, bots: &Bots) -> Command {
    let list = list(bots);
    cli.mut_subcommands(|command| {
        if !COMMANDS_WITH_BOTS.contains(&command.get_name()) {
            return command;
        }
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let name = command.get_name().to_owned();
        command
            .after_help(format!("{examples}\n\n{list}").trim_start().to_owned())
            .mut_args(|arg| with_default(&name, arg, bots))
    })
}

fn with_default(command: &str, arg: Arg, bots: &Bots) -> Arg {
    let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
    match (command, arg.get_id().as_str()) {
        ("play", "level") => {
            let levels = bots.level_names().join(", ");
            arg.help(format!("{help}: {levels} [default: {}]", bots.default_level()))
        }
        ("analyze" | "engine", "bot") => arg.help(format!("{help} [default: {}]", bots.analyst())),
        _ => arg,
    }
}

fn list(bots: &Bots) -> String {
    let mut rows = Vec::new();
    for name in bots.registry().names() {
        rows.push((name.to_owned(), String::new()));
        for option in bots.registry().create(name).map(|bot| bot.options()).unwrap_or_default() {
            let meaning = match option.description() {
                "" => option.kind().to_string(),
                description => format!("{description}: {}", option.kind()),
            };
            rows.push((format!("{name}:{}=...", option.name().to_lowercase()), meaning));
        }
    }
    rows.push(("ugi:COMMAND".to_owned(), "A program that speaks UGI".to_owned()));
    rows.push(("qtp:COMMAND".to_owned(), "A program that speaks QTP".to_owned()));

    let width = rows.iter().map(|(term, _)| term.len()).max().unwrap_or(0);
    let mut text = "Bots:".to_owned();
    for (term, meaning) in rows {
        text += format!("\n  {term:width$}   {meaning}").trim_end();
    }
    text
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_is_in_one_group() {
        let mut cli = crate::app::Cli::command();
        cli.build();
        let mut commands: Vec<_> = cli.get_subcommands().map(clap::Command::get_name).collect();
        let mut grouped = super::GROUPS.map(|(_, names)| names).concat();
        commands.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, commands);
    }
}
