//! What the search asks of an evaluation.

use quoridor_rules::{Move, Position};

use crate::priors::Priors;

/// Judges unfinished positions of two players, and guesses their best moves.
pub(crate) trait Evaluator: Sync {
    /// What it has worked out about one position.
    type View: Clone;

    fn view(&self, position: &Position) -> Self::View;

    /// Makes `view` that of the position. The view before the last move, with that move, saves work.
    fn renew(
        &self,
        view: &mut Self::View,
        position: &Position,
        origin: Option<(&Self::View, Move)>,
    );

    /// The estimated score.
    fn score(&self, view: &Self::View, position: &Position) -> i32;

    fn priors(&self, view: &Self::View, position: &Position) -> Priors;
}
