//! The `quoridor` program: the game in a terminal, with the bots that come with it.

use std::process::ExitCode;

fn main() -> ExitCode {
    quoridor_cli::App::new(quoridor_bots::registry()).run()
}
