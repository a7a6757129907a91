//! Holds a program to the files in `fixtures/promises`, whose form `fixtures/README.md` gives.
//! The tests of `xtask` use this too. Nothing here writes those files.

mod help;
mod script;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::{Deserializer, Value};

use script::Step;

pub(crate) struct Program {
    /// What the files call it, and the name of their folder.
    pub(crate) name: &'static str,
    pub(crate) path: &'static str,
}

/// The report that a command has printed, without the times, which differ from run to run.
pub(crate) fn json_of(output: &Output) -> Value {
    let mut report: Value = serde_json::from_slice(&output.stdout).unwrap();
    report.as_object_mut().unwrap().remove("timing");
    report
}

impl Program {
    /// A call in that folder, with spaces between its arguments.
    pub(crate) fn command(&self, folder: &Path, line: &str) -> Command {
        let mut command = Command::new(self.path);
        command.args(line.split(' ')).current_dir(folder);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The report of a call that must succeed.
    pub(crate) fn succeed(&self, folder: &Path, line: &str) -> Value {
        let output = self.command(folder, line).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        json_of(&output)
    }

    /// Its help offers exactly the commands, flags and values in `commands.txt`.
    pub(crate) fn keeps_its_commands(&self) {
        let promised = self.blocks("commands.txt").concat().into_iter().collect();
        assert_same("commands.txt", &promised, &help::offers(self, &[]));
    }

    /// The commands of each block in `json.txt` give exactly its fields, with exactly their types.
    /// A command that does not mention JSON only prepares for the others.
    pub(crate) fn keeps_its_json(&self) {
        for block in self.blocks("json.txt") {
            let (mut promised, mut given) = (BTreeSet::new(), BTreeSet::new());
            for step in script::play(self, &block) {
                if step.command.contains("json") {
                    for value in Deserializer::from_str(&step.output).into_iter() {
                        add_fields("", &value.expect(&step.command), &mut given);
                    }
                }
                for line in &step.expected {
                    let (path, types) = line.split_once(' ').expect(line);
                    promised.extend(types.split('|').map(|kind| format!("{path} {kind}")));
                }
            }
            assert_same(&format!("json.txt, {}", block[0]), &promised, &given);
        }
    }

    /// Each command in that file prints what the file says, among the lines that `counts`.
    pub(crate) fn keeps_its_replies(&self, file: &str, counts: fn(&str) -> bool) {
        for block in self.blocks(file) {
            for Step { command, expected, output } in script::play(self, &block) {
                let lines: Vec<_> = output.lines().filter(|line| counts(line)).collect();
                let expected: Vec<_> = expected.iter().map(String::as_str).collect();
                let (promised, given) = (expected.join("\n"), lines.join("\n"));
                assert!(
                    fits(&expected, &lines, line_fits),
                    "{file}: {command}\n\nwas promised to print\n{promised}\n\nbut prints\n{given}"
                );
            }
        }
    }

    /// The groups of lines between empty ones, without comments.
    fn blocks(&self, file: &str) -> Vec<Vec<String>> {
        let text = fs::read_to_string(fixtures().join("promises").join(self.name).join(file));
        let lines = |block: &str| -> Vec<_> {
            block.lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
        };
        let text = text.expect(file);
        let blocks: Vec<_> = text.split("\n\n").map(lines).filter(|it| !it.is_empty()).collect();
        assert!(!blocks.is_empty(), "{file} promises nothing");
        blocks
    }
}

fn fixtures() -> PathBuf {
    let places = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    places.map(|place| place.join("fixtures")).find(|path| path.exists()).unwrap()
}

fn assert_same(place: &str, promised: &BTreeSet<String>, given: &BTreeSet<String>) {
    let broken: Vec<_> = promised.difference(given).collect();
    assert!(broken.is_empty(), "{place}: promised but gone, so bring back {broken:#?}");
    let new: Vec<_> = given.difference(promised).collect();
    assert!(new.is_empty(), "{place}: offered but not promised, so add {new:#?}");
}

/// Adds the path and type of every value inside this one.
fn add_fields(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(members) => {
            let add = |(name, value)| add_fields(&format!("{path}.{name}"), value, fields);
            return members.iter().for_each(add);
        }
        Value::Array(items) => {
            return items.iter().for_each(|item| add_fields(&format!("{path}[]"), item, fields));
        }
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Bool(_) => "boolean",
        Value::Null => "null",
    };
    fields.insert(format!("{path} {kind}"));
}

fn line_fits(pattern: &str, line: &str) -> bool {
    let [pattern, words] = [pattern, line].map(|text| text.split(' ').collect::<Vec<_>>());
    fits(&pattern, &words, |pattern, word| match pattern {
        "<number>" => word.parse::<i128>().is_ok(),
        "<word>" => !word.is_empty(),
        _ => pattern == word,
    })
}

/// Whether the items fit the patterns one by one, where `...` stands for any number of them.
fn fits(patterns: &[&str], items: &[&str], item_fits: fn(&str, &str) -> bool) -> bool {
    match (patterns, items) {
        (["...", rest @ ..], _) => (0..=items.len()).any(|n| fits(rest, &items[n..], item_fits)),
        ([pattern, rest @ ..], [item, items @ ..]) => {
            item_fits(pattern, item) && fits(rest, items, item_fits)
        }
        _ => patterns.is_empty() && items.is_empty(),
    }
}
