//! A game in characters that a URL takes as they are.

use quoridor_rules::{Game, Move, Position, PositionError};

use crate::{MAX_PLIES, MoveError};

/// Why a text is not a game's link.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The starting position is wrong.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A move is wrong.
    #[error("ply {ply}: {reason}")]
    #[non_exhaustive]
    Move {
        /// Which one, counted from 1.
        ply: usize,
        /// What is wrong with it.
        reason: MoveError,
    },
    /// The game has more than [`MAX_PLIES`].
    #[error("a game has at most {MAX_PLIES} plies")]
    TooLong,
}

/// A game as text for the query or fragment of a URL. For a position, pass a game without moves.
///
/// The moves run together, with `p` for a pass. Any start but the standard one comes first, with `.`
/// between its fields, `-` within them, and `_` before the moves.
///
/// ```
/// # use quoridor_records::{from_link, to_link};
/// # use quoridor_rules::Game;
/// let mut game = Game::new("d4f4 / a2 / e4 e6 / 8 9 / 2".parse()?);
/// game.play("e5".parse()?)?;
/// game.play("h1h".parse()?)?;
/// assert_eq!(to_link(&game), "d4f4.a2.e4-e6.8-9.2_e5h1h");
/// assert_eq!(from_link(&to_link(&game))?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn to_link(game: &Game) -> String {
    let name = |mv: &Move| if *mv == Move::Pass { "p".to_owned() } else { mv.to_string() };
    let moves: String = game.moves().iter().map(name).collect();
    if *game.start() == Position::default() {
        return moves;
    }
    let start = game.start().to_string().replace(" / ", ".").replace(' ', "-");
    if moves.is_empty() { start } else { format!("{start}_{moves}") }
}

/// The game that [`to_link`] wrote.
///
/// # Errors
/// If the text is malformed or too long, or the position or a move breaks a rule.
pub fn from_link(link: &str) -> Result<Game, LinkError> {
    let (mut game, mut moves) = if link.contains('.') {
        let (start, moves) = link.split_once('_').unwrap_or((link, ""));
        (Game::new(start.replace('.', "/").replace('-', " ").parse()?), moves)
    } else {
        (Game::default(), link)
    };
    while !moves.is_empty() {
        let ply = game.moves().len() + 1;
        if ply > MAX_PLIES {
            return Err(LinkError::TooLong);
        }
        moves = play_first(&mut game, moves).map_err(|reason| LinkError::Move { ply, reason })?;
    }
    Ok(game)
}

/// Plays the first of the moves, and returns the others.
fn play_first<'a>(game: &mut Game, moves: &'a str) -> Result<&'a str, MoveError> {
    let length = match moves.as_bytes() {
        [b'p', ..] => 1,
        // Before a digit, `h` is the file of the next move.
        [_, _, b'h', b'0'..=b'9', ..] => 2,
        [_, _, b'h' | b'v', ..] => 3,
        _ => 2,
    };
    let (name, rest) = moves.split_at_checked(length).unwrap_or((moves, ""));
    game.play(if name == "p" { Move::Pass } else { name.parse()? })?;
    Ok(rest)
}
