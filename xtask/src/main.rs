//! The workspace's chores, as `cargo xtask`. It parses arguments, calls a library or another
//! tool, and prints.

mod adopt;
mod bots;
mod calibrate;
mod chances;
mod ci;
mod git;
mod javascript;
mod npm;
mod openings;
mod package;
mod publish;
mod puzzles;
mod python;
mod regress;
mod revision;
mod tool;
mod train;
mod wasm;
mod web;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use quoridor_harness::{RegressArgs, output};
use xshell::cmd;

use output::Failure;
use tool::{execute, shell};

const EXAMPLES: &str = "\
Examples:
  cargo xtask sim hard medium
  cargo xtask web --serve
  cargo xtask ci";

const REVISION_EXAMPLE: &str = "
  cargo xtask sim hard hard@HEAD --sprt 0,10

BOT@REV is a level as a git revision plays it.";

/// The chores of the quoridor workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = EXAMPLES)]
enum Command {
    #[command(flatten)]
    Harness(quoridor_harness::Command),
    /// Check the snapshots of positions, seeded games and the search's fingerprint
    #[command(after_help = "Examples:\n  cargo xtask snapshots\n  cargo xtask snapshots --bless")]
    Snapshots {
        /// Rewrite them
        #[arg(long)]
        bless: bool,
    },
    /// Run the benchmarks
    #[command(after_help = "Examples:\n  cargo xtask bench\n  cargo xtask bench --baseline before")]
    Bench {
        /// Passed to criterion: a filter, `--save-baseline NAME`, `--baseline NAME`, …
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build the game for browsers into target/web (needs Node.js)
    Web(web::Args),
    /// Build the page and the server for games with friends, and run both (needs Node.js)
    Serve(web::ServeArgs),
    /// Pack the JavaScript package into target/npm (needs Node.js)
    #[command(after_help = "Examples:\n  cargo xtask npm")]
    Npm,
    /// Train the Expert's network by self-play
    #[command(disable_help_flag = true)]
    Train {
        /// Passed to the trainer; `--help` lists them
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Take in new weights for the Expert, if they are better, with all that depends on them
    Adopt(adopt::Args),
    /// Fit the Expert's winning chances to the results of its games
    Chances(chances::Args),
    /// Grow the opening tree
    Openings(openings::Args),
    /// Measure the rival's strength, so that `rival:elo=N` plays at N
    Calibrate(calibrate::Args),
    /// Mine puzzles from our bots' games, or prove the committed ones again
    Puzzles(puzzles::Args),
    /// Upload the crates that crates.io lacks, waiting whenever it takes no more for now
    #[command(after_help = "Examples:\n  cargo xtask publish")]
    Publish,
    /// Run everything that CI runs
    Ci(ci::Args),
}

fn main() -> ExitCode {
    let command = match parse() {
        Ok(command) => command,
        Err(error) if error.use_stderr() => return Failure::from(error).exit(),
        Err(help) => help.exit(),
    };
    let sh = shell();
    let result = match command {
        Command::Harness(command) => match command.own_gate() {
            Some(args) => regress::run(args),
            None => return bots::harness().run(command),
        },
        Command::Snapshots { bless } => {
            sh.set_var("INSTA_UPDATE", if bless { "always" } else { "no" });
            execute(cmd!(sh, "cargo test --workspace --test xtask --test engine snapshots::"))
        }
        Command::Bench { arguments } => {
            execute(cmd!(sh, "cargo bench --package quoridor-benches -- {arguments...}"))
        }
        Command::Web(args) => web::run(&args),
        Command::Serve(args) => web::serve(&args),
        Command::Npm => javascript::pack(),
        Command::Train { arguments } => train::run(&arguments),
        Command::Adopt(args) => adopt::run(&args),
        Command::Chances(args) => chances::run(&args),
        Command::Openings(args) => openings::run(&args),
        Command::Calibrate(args) => calibrate::run(&args),
        Command::Puzzles(args) => puzzles::run(&args),
        Command::Publish => publish::run(),
        Command::Ci(args) => ci::run(&args),
    };
    result.map_or_else(Failure::exit, |()| ExitCode::SUCCESS)
}

fn parse() -> Result<Command, clap::Error> {
    Command::from_arg_matches(&definition().try_get_matches()?)
}

/// The commands, with the help of those that `quoridor` has too reworded for this program.
fn definition() -> clap::Command {
    let xtask = Command::command().mut_subcommand("regress", RegressArgs::allow_own_gate);
    xtask.mut_subcommands(|command| {
        let Some(help) = command.get_after_help() else { return command };
        let mut help = help.to_string().replace("  quoridor ", "  cargo xtask ");
        match command.get_name() {
            "sim" => help += REVISION_EXAMPLE,
            "regress" => help += regress::EXAMPLES,
            _ => {}
        }
        command.after_help(help)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_examples_that_parse() {
        let xtask = definition();
        // `train` leaves its help to the trainer.
        for command in xtask.get_subcommands().filter(|c| c.get_name() != "train").chain([&xtask]) {
            let name = command.get_name();
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(name), "{name} has no example");
            for line in help.lines().skip(1).take_while(|line| !line.is_empty()) {
                let words = shlex::split(line).unwrap();
                let words = words.iter().skip(1).take_while(|&word| word != ">");
                definition()
                    .try_get_matches_from(words)
                    .unwrap_or_else(|why| panic!("{line}: {why}"));
            }
        }
    }
}
