//! What the fuzz targets in `bin/` share.

use quoridor_bot_api::{Bot, BotError, Context, Report};
use quoridor_rules::{Game, Player, PlayerCount, Position, Setup, Size};

/// A bot that takes no time, so that all of it goes to parsing.
#[derive(Debug)]
pub struct Hasty;

impl Bot for Hasty {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let moves = context.position().legal_moves();
        context.random().pick(moves).map(Report::new).ok_or(BotError::GameOver)
    }
}

/// Any board, players and opener. A space gives the standard game.
pub fn setup(byte: u8) -> Setup {
    let bits = usize::from(byte);
    let players = if bits & 4 == 0 { PlayerCount::Two } else { PlayerCount::Four };
    let usual = Setup::new(Size::ALL[3 - bits % 4], players);
    usual.with_first(Player::ALL[bits / 8 % 4]).unwrap_or(usual)
}

/// Checks that every move is among those that the rules generate.
///
/// # Panics
/// If one is not.
pub fn assert_legal(game: &Game) {
    let last = game.moves().iter().fold(*game.start(), |position: Position, &mv| {
        assert!(position.legal_moves().contains(mv), "{mv} in {position}");
        position.after(mv)
    });
    assert_eq!(&last, game.position());
}

/// Checks that a line says something, and cannot steer a terminal.
///
/// # Panics
/// If it does not, or can.
pub fn assert_printable(line: &impl ToString) {
    let line = line.to_string();
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    assert!(!line.is_empty() && !line.contains(steers), "{line:?}");
}

/// The most lines that a reader can find in those bytes.
pub fn most_lines(bytes: &[u8]) -> u64 {
    bytes.split(|byte| matches!(byte, b'\n' | b'\r')).count() as u64
}
