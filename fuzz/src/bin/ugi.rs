//! A runner's side of a UGI conversation. Each line is also read as an outside engine's `info`.

#![no_main]

use std::time::Duration;

use quoridor_fuzz::{Hasty, assert_legal, assert_printable};
use quoridor_protocol::Server;
use quoridor_rules::{Game, Setup};

// These are private, and the public way to an engine's replies starts a process for each.
#[path = "../../../crates/protocol/src/ugi/info.rs"]
mod info;
#[path = "../../../crates/protocol/src/ugi/position.rs"]
mod position;

/// What `position` takes from the root of its crate.
const MAX_PLIES: usize = 100_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, mut game) = (String::from_utf8_lossy(bytes), Game::default());
    let mut commands = Vec::new();
    for line in text.lines() {
        let words: Vec<_> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        commands.extend(words.first().copied());
        game = read_position(&words).unwrap_or(game);
        check_info(line, &game);
    }
    check_server(bytes, commands.split(|&command| command == "quit").next().unwrap());
});

fn read_position(words: &[&str]) -> Option<Game> {
    let game = position::read(words.strip_prefix(&["position"])?, Setup::STANDARD).ok()?;
    assert_legal(&game);
    assert_eq!(position::count_moves(words), game.moves().len());
    let line = position::write(&game);
    let words: Vec<_> = line.split_whitespace().skip(1).collect();
    assert_eq!(position::read(&words, Setup::STANDARD).as_ref(), Ok(&game));
    Some(game)
}

/// Whatever an engine says, the report's line can be played.
fn check_info(line: &str, game: &Game) {
    let mut search = info::SearchInfo::default();
    let Some(mv) = search.read(line, game.position()) else { return };
    let report = search.report(mv);
    let mut position = *game.position();
    report.line().for_each(|mv| position.play(mv).unwrap());

    let mut again = info::SearchInfo::default();
    assert_eq!(again.read(&info::write(&report, Duration::ZERO), game.position()), Some(mv));
    assert_eq!(again.report(mv), report.with_proven(None));
}

fn check_server(input: &[u8], commands: &[&str]) {
    let mut output = Vec::new();
    Server::new("Hasty", Box::new(Hasty)).serve_ugi(input, &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    for line in output.lines() {
        assert_printable(&line);
        let first = line.split(' ').next().unwrap();
        assert!(
            ["id", "option", "ugiok", "readyok", "response", "info", "bestmove"].contains(&first)
        );
        assert!(!line.starts_with("info string the bot"), "{line}");
    }

    let sent = |name| commands.iter().filter(|&&command| command == name).count();
    let got = |start| output.lines().filter(|line| line.starts_with(start)).count();
    assert_eq!(got("ugiok"), sent("ugi"));
    assert_eq!(got("readyok"), sent("isready"));
    assert_eq!(got("response ") + got("info string query takes "), sent("query"));
    let refused = got("info string go takes ") + got("info string go has ");
    assert_eq!(got("bestmove ") + refused, sent("go"));
}
