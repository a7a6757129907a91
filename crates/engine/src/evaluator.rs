//! What the search asks of an evaluation.

use quoridor_rules::{Move, Position};

use crate::priors::Priors;

/// Judges unfinished positions of two players, and guesses their best moves.
pub(crate) trait Evaluator: Sync {
    /// What it has worked out about one position.
    type View;

    fn view(&self, position: &Position) -> Self::View;

    /// The view of `next`, which `mv` made of the position of `view`.
    fn view_after(&self, view: &Self::View, mv: Move, next: &Position) -> Self::View;

    /// The estimated score.
    fn score(&self, view: &Self::View, position: &Position) -> i32;

    fn priors(&self, view: &Self::View, position: &Position) -> Priors;
}
