use quoridor_rules::Setup;

use crate::Notation;

/// What to assume where a record has no tag that says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub(super) setup: Setup,
    pub(super) notation: Option<Notation>,
}

impl ReadOptions {
    /// The standard game, in the notation that makes its moves legal.
    pub fn new() -> Self {
        Self { setup: Setup::STANDARD, notation: None }
    }

    /// The same with that board, players and walls. Its opener counts only where the moves do not
    /// show who opened.
    #[must_use]
    pub fn with_setup(self, setup: Setup) -> Self {
        Self { setup, ..self }
    }

    /// The same with walls named in that way only.
    #[must_use]
    pub fn with_notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), ..self }
    }
}
