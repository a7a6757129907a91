//! One line of a book.

use quoridor_rules::{Game, Move, Position};

/// The opening on a line, or `None` if it holds only blanks and a comment.
pub(super) fn read(line: &str, start: &Position) -> Result<Option<Game>, String> {
    let is_gap = |it: char| it.is_whitespace() || ",;\"".contains(it);
    let text = line.split('#').next().unwrap_or_default().to_ascii_lowercase();
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    if text.contains('/') {
        let position = Position::parse_with_size(&words.join(" "), start.size());
        return position.map(|it| Some(Game::new(it))).map_err(|why| why.to_string());
    }
    let mut game = Game::new(*start);
    let unnumbered = words.into_iter().map(without_move_number);
    for (ply, word) in (1..).zip(unnumbered.filter(|word| !word.is_empty())) {
        let mv: Move = word.parse().map_err(|why| format!("ply {ply}: {why}"))?;
        game.play(mv).map_err(|why| format!("ply {ply}: {mv} is illegal: {why}"))?;
    }
    Ok(Some(game).filter(|game| !game.moves().is_empty()))
}

/// `e2` of `1.e2`, and nothing of `1.` or `3...`.
fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|it: char| it.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}
