//! Keeps the side that is ahead from going round in circles.
//!
//! The rules have no draw by repetition, so the search ignores the game's earlier positions. They
//! only decide among its lines, and never against a proof.

use quoridor_bot_api::Report;
use quoridor_rules::{Game, Move};

/// The moves that lead to a position that the game has had before.
pub(crate) fn repeating_moves(game: &Game) -> Vec<Move> {
    let position = game.position();
    let earlier: Vec<_> = game.positions().filter(|it| it.walls() == position.walls()).collect();
    let steps = position.pawn_moves().iter().map(Move::Pawn);
    steps.filter(|&mv| earlier.contains(&position.after(mv))).collect()
}

/// The index of the line to play: the best, unless that only repeats while another keeps a lead.
pub(crate) fn choose(lines: &[Report], repeating: &[Move]) -> usize {
    if lines[0].proven().is_some() {
        return 0;
    }
    let makes_progress =
        |line: &Report| !repeating.contains(&line.best_move()) && line.score() > Some(0);
    lines.iter().position(makes_progress).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use quoridor_bot_api::Proven;

    use super::*;

    #[test]
    fn only_a_lead_without_proof_avoids_a_repetition() {
        let mut game = Game::default();
        for mv in ["e2", "e8", "e1", "e9"] {
            game.play(mv.parse().unwrap()).unwrap();
        }
        let repeating = repeating_moves(&game);
        assert_eq!(format!("{repeating:?}"), "[e2]");

        let line = |mv: &str, score| Report::new(mv.parse().unwrap()).with_score(score);
        assert_eq!(choose(&[line("e2", 90), line("d1", 10)], &repeating), 1);
        assert_eq!(choose(&[line("e2", 90), line("d1", -10)], &repeating), 0);
        let win = line("e2", 29_991).with_proven(Some(Proven::Win));
        assert_eq!(choose(&[win, line("d1", 10)], &repeating), 0);
    }
}
