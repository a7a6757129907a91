use quoridor_rules::Setup;

use crate::Notation;

/// What to assume where a record has no tag that says otherwise.
///
/// ```
/// # use quoridor_records::{ReadOptions, Reader};
/// # use quoridor_rules::{PlayerCount, Setup, Size};
/// let options = ReadOptions::new().with_setup(Setup::new(Size::new(5)?, PlayerCount::Two));
/// let record = Reader::new("1. c2 c4".as_bytes(), options).next().unwrap()?;
/// assert_eq!(record.game().start().size().get(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    pub(super) setup: Setup,
    pub(super) notation: Option<Notation>,
    /// Whether each line, row or list is an opening of its own.
    pub(super) is_book: bool,
}

impl ReadOptions {
    /// The standard game, in the notation that makes its moves legal.
    pub fn new() -> Self {
        Self { setup: Setup::STANDARD, notation: None, is_book: false }
    }

    /// Sets the board, the players and their walls. The setup's opener counts only where the moves
    /// do not show who opened.
    #[must_use]
    pub fn with_setup(self, setup: Setup) -> Self {
        Self { setup, ..self }
    }

    /// Reads the names of walls in that notation only.
    #[must_use]
    pub fn with_notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), ..self }
    }

    /// How many moves make a round.
    pub(super) const fn players(self) -> usize {
        self.setup.player_count().get()
    }
}
