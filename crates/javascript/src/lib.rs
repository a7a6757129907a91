//! The WebAssembly half of the npm package in this crate's `package` folder.
//!
//! Positions pass as their notation, and the rest as plain values or JSON. Nothing but a board
//! stays in a module's memory between calls, and the garbage collector frees that. An error is its reason.

#![cfg(any(feature = "rules", feature = "records", feature = "engine", feature = "board"))]
// Only JavaScript calls these functions.
#![allow(unreachable_pub)]

#[cfg(feature = "board")]
mod board;
#[cfg(feature = "rules")]
mod encoding;
#[cfg(feature = "engine")]
mod engine;
#[cfg(feature = "records")]
mod records;
#[cfg(feature = "rules")]
mod rules;

type Result<T> = std::result::Result<T, String>;

#[expect(clippy::needless_pass_by_value, reason = "it is for `map_err`")]
fn reason(error: impl ToString) -> String {
    error.to_string()
}

fn parse(position: &str) -> Result<quoridor_rules::Position> {
    position.parse().map_err(reason)
}

/// The game with that start, and those moves with spaces between them.
fn game(start: &str, moves: &str) -> Result<quoridor_rules::Game> {
    let mut game = quoridor_rules::Game::new(parse(start)?);
    for mv in moves.split_whitespace() {
        game.play(mv.parse().map_err(reason)?).map_err(reason)?;
    }
    Ok(game)
}

#[cfg(any(feature = "records", feature = "engine", feature = "board"))]
fn json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(reason)
}
