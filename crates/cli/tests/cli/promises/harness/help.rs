//! Reading what a program offers from its help.

use std::collections::BTreeSet;
use std::process::Command;

use super::Program;

/// A line for that command, and for each command, argument, short form and listed value in it.
pub(super) fn offers(program: &Program, command: &[&str]) -> BTreeSet<String> {
    let help = Command::new(program.path).arg("help").args(command).env("NO_COLOR", "1").output();
    let help = String::from_utf8(help.unwrap().stdout).unwrap();
    let call = [&[program.name], command].concat().join(" ");
    let mut offers = BTreeSet::from([call.clone()]);
    let (mut heading, mut argument) = ("", "");
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        let text = line.trim_start();
        let term = text.split("  ").next().unwrap();
        let mut add = |argument: &str, rest: &str| {
            offers.insert(format!("{call} {argument} {rest}").trim_end().into());
        };
        match line.len() - text.len() {
            0 => heading = line,
            2 if heading.starts_with("Commands") && term == "help" => add(term, ""),
            2 if heading.starts_with("Commands") => {
                offers.extend(self::offers(program, &[command, &[term]].concat()));
                continue;
            }
            2 | 6 if term.starts_with(['-', '<', '[']) => {
                let (short, long) =
                    term.split_once(", ").map_or((None, term), |(s, l)| (Some(s), l));
                argument = long.split(' ').next().unwrap();
                add(long, "");
                short.inspect(|short| add(argument, &format!("or {short}")));
            }
            10 if text.starts_with("- ") => {
                add(argument, &format!("= {}", text[2..].split(':').next().unwrap()));
            }
            _ => {}
        }
        if let Some((_, values)) = text.split_once("[possible values: ") {
            let values = values.split(']').next().unwrap().split(", ");
            values.for_each(|value| add(argument, &format!("= {value}")));
        }
    }
    offers
}
