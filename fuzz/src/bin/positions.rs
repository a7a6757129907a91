//! A position in the notation. The first byte is the size for one that names none.

#![no_main]

use quoridor_fuzz::{assert_printable, setup};
use quoridor_rules::Position;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [first, text @ ..] = bytes else { return };
    let Ok(text) = str::from_utf8(text) else { return };
    match Position::parse_with_size(text, setup(*first).size()) {
        Ok(position) => check(&position),
        Err(why) => assert_printable(&why),
    }
});

/// A position that no game can reach must still be one that the rules can play on from.
fn check(position: &Position) {
    assert_sound(position);
    assert!(position.decided().is_none_or(|winner| position.players().any(|p| p == winner)));

    let moves = position.legal_moves();
    assert_eq!(moves.is_empty(), position.winner().is_some());
    for mv in moves {
        assert_eq!(position.check(mv), Ok(()));
    }
    // The first is a pawn's move and the last a wall, if there are any.
    for mv in moves.into_iter().take(1).chain(moves.into_iter().last()) {
        assert_sound(&position.after(mv));
    }
}

fn assert_sound(position: &Position) {
    assert_eq!(position.to_string().parse(), Ok(*position));
    for player in position.players() {
        assert_eq!(position.pawn_at(position.pawn(player)), Some(player));
        assert_eq!(position.steps_to_go(player) == 0, position.winner() == Some(player));
    }
}
