use quoridor_rules::{Move, Position};

/// The unit of a move's prior: one that is this much higher is `e` times as likely to be best.
pub(crate) const NAT: i32 = 256;

/// Judges unfinished positions of two players, and guesses their best moves.
pub(crate) trait Evaluator {
    /// What it has worked out about one position.
    type View;

    fn view(&self, position: &Position) -> Self::View;

    /// The view of `next`, which `mv` made of the position of `view`.
    fn view_after(&self, view: &Self::View, mv: Move, next: &Position) -> Self::View;

    /// The estimated score.
    fn score(&self, view: &Self::View, position: &Position) -> i32;

    /// Gives every legal move with its prior: the logarithm of its chance to be best, in [`NAT`]s
    /// and up to a constant.
    fn priors(&self, view: &Self::View, position: &Position, each: impl FnMut(Move, i32));
}
