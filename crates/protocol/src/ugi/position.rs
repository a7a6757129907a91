//! The `position` and `moves` lines.

use quoridor_rules::{Game, Move, Position, Setup};

use crate::MAX_PLIES;

/// The game that the words after `position` give.
pub(crate) fn read(words: &[&str], setup: Setup) -> Result<Game, String> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let start = match parts.next().unwrap_or_default() {
        ["startpos"] | ["fen", "startpos"] => Position::start(setup),
        ["fen", fields @ ..] => Position::parse_with_size(&fields.join(" "), setup.size())
            .map_err(|why| format!("the position is wrong: {why}"))?,
        _ => return Err("position takes startpos or fen POSITION, then moves".to_owned()),
    };
    play(Game::new(start), parts.next().unwrap_or_default())
}

/// The number of moves among the words after `position`, whether or not they are legal.
pub(crate) fn count_moves(words: &[&str]) -> usize {
    words.iter().skip_while(|&&word| word != "moves").skip(1).count()
}

/// The game after those moves.
pub(crate) fn play(mut game: Game, moves: &[&str]) -> Result<Game, String> {
    if game.moves().len() + moves.len() > MAX_PLIES {
        return Err(format!("a game has at most {MAX_PLIES} plies"));
    }
    for word in moves {
        let mv = read_move(word, game.position())?;
        game.play(mv).map_err(|why| why.to_string())?;
    }
    Ok(game)
}

/// Reads a legal move, in upper or lower case.
pub(crate) fn read_move(word: &str, position: &Position) -> Result<Move, String> {
    let mv: Move =
        word.to_ascii_lowercase().parse().map_err(|why| format!("{word} is not a move: {why}"))?;
    position.check(mv).map_err(|why| format!("{mv} is illegal: {why}"))?;
    Ok(mv)
}

/// The line that gives the game. It says `startpos` when it can, as simple engines know nothing else.
pub(crate) fn write(game: &Game) -> String {
    let start = if *game.start() == Position::default() {
        "position startpos".to_owned()
    } else {
        format!("position fen {}", game.start().to_string().trim_start())
    };
    let mut words = vec![start];
    if !game.moves().is_empty() {
        words.push("moves".to_owned());
    }
    words.extend(game.moves().iter().map(Move::to_string));
    words.join(" ")
}
