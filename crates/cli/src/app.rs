//! The command line, and the dispatch to its commands.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use quoridor_bot_api::Registry;
use quoridor_harness::Harness;

use crate::bot::Bots;
use crate::commands::{
    analyses, analyze, backup, completions, engine, explore, export, history, import, man, moves,
    online, openings, perft, play, puzzle, rating, repair, replay, restore, review, show, stats,
};
use crate::failure::{Failure, Result};
use crate::frontend::{self, Frontend};
use crate::{help, home, logging, output};

/// The man page makes a section of each paragraph.
const AFTER_HELP: &str = "\
Examples:
  quoridor                     Open the start screen
  quoridor play --level hard   Play the Hard bot
  quoridor play --resume       Go on with the saved game
  quoridor show e2 e8 e3h      Draw the board after some moves
  quoridor rate ugi:./engine   Find the Elo of your bot
  quoridor sim hard medium     Play one bot against another

Environment:
  QUORIDOR_HOME   Another folder for the saved game, past games and all else that is kept
  NO_COLOR        Turns colours off
  RUST_LOG        Turns logging on, as in RUST_LOG=debug

Files:
  ~/.local/share/quoridor                  Saves on Linux, or in $XDG_DATA_HOME
  ~/Library/Application Support/quoridor   Saves on macOS
  %APPDATA%\\quoridor                       Saves on Windows

Exit status:
  0     Success, or a closed pipe
  1     Bad data, a failed check, or something that could not be done
  2     A wrong call
  130   A match that was interrupted";

/// The board game Quoridor: race your pawn across the board, and wall the others off.
#[derive(Parser)]
#[command(name = "quoridor", bin_name = "quoridor", version, after_help = AFTER_HELP)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Read and write plain lines, which suits pipes and screen readers
    #[arg(long)]
    plain: bool,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Invite(online::InviteArgs),
    Join(online::JoinArgs),
    Puzzle(puzzle::Args),
    Explore(explore::Args),
    Analyses(analyses::Args),
    Stats(stats::Args),
    Rating(rating::Args),
    History(history::Args),
    Show(show::Args),
    Moves(moves::Args),
    Perft(perft::Args),
    Analyze(analyze::Args),
    Openings(openings::Args),
    Replay(replay::Args),
    Review(review::Args),
    Export(export::Args),
    Import(import::Args),
    Backup(backup::Args),
    Restore(restore::Args),
    Repair(repair::Args),
    Engine(engine::Args),
    #[command(flatten)]
    Harness(quoridor_harness::Command),
    Completions(completions::Args),
    Man(man::Args),
}

/// The whole `quoridor` program, over the bots of a registry.
///
/// The start screen offers every bot that is not one of ours, and then those of our levels that the
/// registry has. The Expert analyses and reviews or, without it, the last of these does.
/// [The crate's page](crate) has an example.
#[derive(Debug)]
pub struct App {
    bots: Bots,
}

impl App {
    /// The program with those bots. It adds outside engines itself.
    pub fn new(registry: Registry) -> Self {
        Self { bots: Bots::new(registry) }
    }

    /// Reads this process's arguments, and carries out their command. Return the result from `main`.
    #[must_use = "it is the program's exit code"]
    pub fn run(self) -> ExitCode {
        let cli = match Cli::try_parse() {
            Ok(cli) => cli,
            Err(error) => return self.print_clap_error(&error),
        };
        logging::to_stderr();
        self.dispatch(cli)
    }

    fn dispatch(&self, cli: Cli) -> ExitCode {
        let bots = &self.bots;
        let result = match cli.command {
            None => home::visit(bots).and_then(|session| {
                Frontend::choose(cli.plain).run(frontend::controls(session, None))
            }),
            Some(Command::Play(args)) => play::run(&args, bots),
            Some(Command::Invite(args)) => online::invite(&args, bots),
            Some(Command::Join(args)) => online::join(&args, bots),
            Some(Command::Puzzle(args)) => puzzle::run(&args, bots),
            Some(Command::Explore(args)) => explore::run(&args, bots),
            Some(Command::Rating(args)) => rating::run(&args, bots),
            Some(Command::History(args)) => history::run(&args, bots),
            Some(Command::Import(args)) => import::run(&args, bots),
            Some(Command::Analyses(args)) => analyses::run(&args, bots),
            Some(Command::Backup(args)) => backup::run(&args, bots),
            Some(Command::Restore(args)) => restore::run(&args, bots),
            Some(Command::Repair(_)) => repair::run(bots),
            Some(Command::Review(args)) => review::run(args, bots),
            Some(Command::Stats(args)) => stats::run(&args, bots),
            Some(Command::Show(args)) => show::run(&args),
            Some(Command::Moves(args)) => moves::run(&args),
            Some(Command::Perft(args)) => perft::run(&args),
            Some(Command::Analyze(args)) => analyze::run(&args, bots),
            Some(Command::Openings(args)) => openings::run(&args),
            Some(Command::Replay(args)) => replay::run(&args, bots),
            Some(Command::Export(args)) => export::run(&args, bots),
            Some(Command::Engine(args)) => engine::run(&args, bots),
            Some(Command::Harness(command)) => {
                return Harness::new(&program_name(), bots.registry().clone())
                    .with_levels(&bots.levels())
                    .run(command);
            }
            Some(Command::Completions(args)) => completions::run(&args, Cli::command(), bots),
            Some(Command::Man(args)) => man::run(&args, help::with_bots(Cli::command(), bots)),
        };
        report(result)
    }

    /// Prints the help, the version, or what is wrong with the call.
    fn print_clap_error(&self, error: &clap::Error) -> ExitCode {
        let mut cli = Cli::command();
        if error.kind() == ErrorKind::DisplayHelp {
            cli = help::with_groups(help::with_bots(cli, &self.bots));
        }
        // clap quotes what it refuses, so have it refuse a copy that is safe to print.
        let printable = std::env::args_os().map(|arg| output::quoted(&arg.to_string_lossy()));
        let quoted = cli.try_get_matches_from(printable).err();
        let error = quoted.unwrap_or_else(|| clap::Error::new(error.kind()));
        // A closed pipe is no fault.
        let _ = error.print();
        ExitCode::from(error.exit_code() as u8)
    }
}

/// Prints why a command failed, if it did, and gives the exit code.
fn report(result: Result<()>) -> ExitCode {
    match result {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Data(reason)) => {
            output::error(reason);
            ExitCode::FAILURE
        }
        Err(Failure::Usage(reason)) => {
            output::error(reason);
            ExitCode::from(2)
        }
    }
}

/// The name that this program was started by, for the commands that it suggests. A program that
/// embeds [`App`] is not called `quoridor`.
fn program_name() -> String {
    let path = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    path.file_stem().map_or("quoridor".into(), |name| output::quoted(&name.to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The calls of `quoridor` among a command's examples, without their pipes and redirections.
    fn examples(command: &clap::Command) -> Vec<Vec<String>> {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let lines = help.lines().skip(1).take_while(|line| !line.is_empty());
        let lines = lines.filter_map(|line| line.trim().split("   ").next());
        let calls = lines.flat_map(|line| line.split(['|', '>', '(', ')']));
        calls
            .map(|call| shlex::split(call).unwrap())
            .filter(|words| words.first().is_some_and(|word| word == "quoridor"))
            .collect()
    }

    #[test]
    fn every_command_has_examples_that_parse() {
        let cli = Cli::command();
        for command in cli.get_subcommands().chain([&cli]) {
            let (name, examples) = (command.get_name(), examples(command));
            assert!(examples.iter().flatten().any(|word| word == name), "{name} has no example");
            for words in examples {
                Cli::try_parse_from(&words).unwrap_or_else(|why| panic!("{words:?}: {why}"));
            }
        }
    }
}
