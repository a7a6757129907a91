//! A game of two with its ranks reversed, so that the players change places. That is how an engine
//! which expects one player to open is shown a game that the other opens.

use quoridor_bot_api::Report;
use quoridor_rules::{Game, Move, Player, Position, Size, Square, Wall};

/// The move on the flipped board, or none if it is off the board.
pub(crate) fn flip_move(mv: Move, size: Size) -> Option<Move> {
    let last_rank = size.get() - 1;
    match mv {
        Move::Pawn(to) => Square::new(to.file(), last_rank.checked_sub(to.rank())?).map(Move::Pawn),
        Move::Wall(wall) => {
            let rank = last_rank.checked_sub(wall.rank() + 1)?;
            Wall::new(wall.file(), rank, wall.orientation()).map(Move::Wall)
        }
        Move::Pass => Some(mv),
    }
}

/// The flipped game, if it begins at the standard start except that the second player opens.
pub(crate) fn flip_to_standard(game: &Game) -> Option<Game> {
    if *game.start() != Position::default().with_turn(Player::Two) {
        return None;
    }
    let mut flipped = Game::default();
    for &mv in game.moves() {
        flipped.play(flip_move(mv, Size::STANDARD)?).ok()?;
    }
    Some(flipped)
}

/// A report on the standard board, with its moves flipped.
pub(crate) fn flip_report(report: &Report) -> Report {
    let flip = |mv| flip_move(mv, Size::STANDARD).unwrap_or(mv);
    let flipped = Report::new(flip(report.best_move()))
        .with_continuation(report.line().skip(1).map(flip))
        .with_depth(report.depth())
        .with_nodes(report.nodes())
        .with_proven(report.proven())
        .with_alternatives(report.alternatives().iter().map(flip_report));
    match report.score() {
        Some(score) => flipped.with_score(score),
        None => flipped,
    }
}
