//! What an outside engine answers to `genmove`. The first byte chooses the board.

#![no_main]

use quoridor_fuzz::{Hasty, assert_legal, setup};
use quoridor_protocol::Server;
use quoridor_rules::Game;

// These are private, and the public way to an engine's replies starts a process for each.
#[expect(dead_code, reason = "a referee uses only part of it")]
#[path = "../../../crates/protocol/src/qtp/names.rs"]
mod names;
#[path = "../../../crates/protocol/src/qtp/referee.rs"]
mod referee;

use referee::Reply;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [board, replies @ ..] = bytes else { return };
    let mut game = Game::from(setup(*board));
    for reply in String::from_utf8_lossy(replies).lines().filter_map(Reply::read) {
        let (Reply::Success(text) | Reply::Failure(text)) = reply;
        if let Ok(mv) = referee::read_move(&text, &game) {
            game.play(mv).unwrap();
        }
    }
    assert_legal(&game);

    let Ok(mut commands) = referee::catch_up(None, &game) else { return };
    if game.position().winner().is_none() {
        commands.push(referee::genmove(&game).to_owned());
    }
    let mut output = Vec::new();
    let server = Server::new("Hasty", Box::new(Hasty));
    server.serve_qtp(commands.join("\n").as_bytes(), &mut output).unwrap();
    assert!(!output.contains(&b'?'), "{commands:?}");
});
