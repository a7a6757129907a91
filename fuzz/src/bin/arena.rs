//! The body of a request from the arena.

#![no_main]

use quoridor_fuzz::{Hasty, assert_printable};
use quoridor_protocol::ArenaServer;
use quoridor_rules::Game;
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let server = ArenaServer::new(|| Ok(Box::new(Hasty)), 0).unwrap();
    let answer: Value = serde_json::from_str(&server.answer(bytes)).unwrap();
    if answer["ok"] == false {
        let reason = answer["error"].as_str().unwrap();
        assert_ne!(reason, "the bot panicked");
        return assert_printable(&reason);
    }
    assert!((0.0..=1.0).contains(&answer["ev"].as_f64().unwrap()));

    // The server skips unknown fields, which may hold what a `Value` cannot.
    let Ok(request) = serde_json::from_slice::<Value>(bytes) else { return };
    let Some(moves) = request["moves"].as_array() else { return };
    let mut game = Game::default();
    for mv in moves.iter().chain([&answer["move"]]) {
        game.play(mv.as_str().unwrap().to_ascii_lowercase().parse().unwrap()).unwrap();
    }
});
