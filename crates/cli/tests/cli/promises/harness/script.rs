//! Running the commands of one block, in a folder of their own.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use super::{Program, fixtures};

/// A command that has run, and has ended with the exit code that its block gives.
pub(super) struct Step {
    pub(super) command: String,
    pub(super) expected: Vec<String>,
    pub(super) output: String,
}

pub(super) fn play(program: &Program, block: &[String]) -> Vec<Step> {
    let folder = tempfile::tempdir().unwrap();
    let steps = block.chunk_by(|_, next| !next.starts_with('$'));
    steps.map(|lines| step(program, lines, folder.path())).collect()
}

fn step(program: &Program, lines: &[String], folder: &Path) -> Step {
    let command = lines[0].strip_prefix("$ ").expect("a block begins with a command");
    let (mut input, mut expected, mut code) = (String::new(), Vec::new(), 0);
    for line in &lines[1..] {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("<", text) => input.extend([text, "\n"]),
            (">", text) => expected.push(text.to_owned()),
            ("exit", number) => code = number.parse().unwrap(),
            _ => panic!("{line:?} has no meaning"),
        }
    }
    let words = shlex::split(command).expect(command);
    let output = match (words[0].as_str(), &words[1..]) {
        ("cat", [file]) => fs::read_to_string(folder.join(file)).expect(command),
        ("ls", [inner]) => list(&folder.join(inner)),
        (name, arguments) if name == program.name => {
            fs::write(folder.join("input"), input).unwrap();
            run(program, arguments, folder, code)
        }
        _ => panic!("{command:?} cannot be run"),
    };
    Step { command: command.into(), expected, output }
}

fn run(program: &Program, arguments: &[String], folder: &Path, code: i32) -> String {
    let mut command = Command::new(program.path);
    for argument in arguments {
        match argument.strip_prefix("fixtures/") {
            Some(file) => command.arg(fixtures().join(file)),
            None => command.arg(argument),
        };
    }
    command.current_dir(folder).env("QUORIDOR_HOME", folder.join("home")).env("NO_COLOR", "1");
    let output = command.stdin(File::open(folder.join("input")).unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{arguments:?}: {output:?}");
    assert!(code == 0 || !output.stderr.is_empty(), "{arguments:?} fails without a reason");
    String::from_utf8(output.stdout).unwrap()
}

fn list(folder: &Path) -> String {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names.join("\n")
}
