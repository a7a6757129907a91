//! A game of one move a line, read strictly and as a person types it. The first byte is the setup.

#![no_main]

use quoridor_fuzz::{assert_printable, setup};
use quoridor_records::read_move;
use quoridor_rules::{Move, Position, Square, Wall};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [first, text @ ..] = bytes else { return };
    let mut position = Position::start(setup(*first));
    for line in String::from_utf8_lossy(text).lines() {
        let typed = read_move(line, &position);
        match line.parse::<Move>() {
            Ok(mv) => {
                assert_eq!(mv.to_string(), line);
                assert_eq!(typed.ok(), position.legal_moves().contains(mv).then_some(mv));
            }
            Err(why) => {
                assert_printable(&why);
                assert!(line.parse::<Square>().is_err() && line.parse::<Wall>().is_err());
            }
        }
        assert_eq!(read_move(&format!(" {} ", line.to_ascii_uppercase()), &position), typed);
        match typed {
            Ok(mv) => {
                assert!(position.legal_moves().contains(mv));
                position.play_unchecked(mv);
            }
            Err(why) => assert_printable(&why),
        }
    }
});
