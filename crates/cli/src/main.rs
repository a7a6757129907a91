//! The `quoridor` program: the game in a terminal, and commands that answer about positions.

mod commands;
mod failure;
mod graph;
mod home;
mod logging;
mod output;
mod plain;
mod position;
mod review;
mod screen;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{analyze, engine, export, moves, perft, play, replay, show, start, stats};
use crate::failure::Result;

const EXAMPLES: &str = "\
Examples:
  quoridor                     Open the start screen
  quoridor play --level hard   Play the Hard bot
  quoridor play --resume       Go on with the saved game
  quoridor show e2 e8 e3h      Draw the board after some moves

Environment:
  QUORIDOR_HOME   The folder for the saved game and the statistics
  NO_COLOR        Turns colours off
  RUST_LOG        Turns logging on, as in RUST_LOG=debug";

/// The board game Quoridor: race your pawn across the board, and wall the others off.
#[derive(Parser)]
#[command(name = "quoridor", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    start: start::Args,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Stats(stats::Args),
    Show(show::Args),
    Moves(moves::Args),
    Perft(perft::Args),
    Analyze(analyze::Args),
    Replay(replay::Args),
    Export(export::Args),
    Engine(engine::Args),
}

fn run(cli: Cli) -> Result<()> {
    match cli.command {
        None => start::run(&cli.start),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Stats(args)) => stats::run(&args),
        Some(Command::Show(args)) => show::run(&args),
        Some(Command::Moves(args)) => moves::run(&args),
        Some(Command::Perft(args)) => perft::run(&args),
        Some(Command::Analyze(args)) => analyze::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Export(args)) => export::run(&args),
        Some(Command::Engine(args)) => engine::run(&args),
    }
}

fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        // clap quotes what it refuses, so have it refuse a copy that is safe to print.
        let printable = std::env::args_os().map(|arg| output::excerpt(&arg.to_string_lossy()));
        let quoted = Cli::try_parse_from(printable).err();
        quoted.unwrap_or_else(|| clap::Error::new(error.kind())).exit()
    })
}

fn main() -> ExitCode {
    let cli = parse();
    logging::to_stderr();
    run(cli).map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}
