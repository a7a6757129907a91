//! Plays moves on trial, for a reader that has to decide which game they belong to.

use super::header::Header;
use super::readings::Readings;
use super::tokens::{Token, TokenKind};
use crate::read::ReadOptions;
use crate::spelling::Spelled;

/// How far moves stay legal.
#[derive(Clone, Debug)]
pub(in crate::read) struct Trial {
    /// None after a move that is illegal.
    readings: Option<Readings>,
    forgives_typo: bool,
    pub(in crate::read) plies: usize,
    pub(in crate::read) pawn_moves: usize,
}

impl Trial {
    pub(super) const fn new(readings: Option<Readings>) -> Self {
        Self { readings, forgives_typo: false, plies: 0, pawn_moves: 0 }
    }

    /// A trial from the start of a game with that header.
    pub(in crate::read) fn from_start(header: &Header, options: ReadOptions) -> Self {
        Self::new(header.readings(options).ok())
    }

    /// Whether a game can start with those tokens. Nearly any wall can start one, so they must have
    /// a pawn's move.
    pub(in crate::read) fn opens_game(tokens: &[Token], options: ReadOptions) -> bool {
        let trial = Self::from_start(&Header::default(), options).after(tokens);
        trial.is_legal() && trial.pawn_moves > 0
    }

    /// Lets the first word that cannot be played stand for any move.
    pub(in crate::read) fn forgiving_a_typo(self) -> Self {
        Self { forgives_typo: true, ..self }
    }

    pub(in crate::read) const fn is_legal(&self) -> bool {
        self.readings.is_some()
    }

    /// Whether that move could come next.
    pub(in crate::read) fn allows(self, mv: Token) -> bool {
        self.after(&[mv]).is_legal()
    }

    /// The trial once those tokens have been played, as far as they are legal.
    pub(in crate::read) fn after(mut self, tokens: &[Token]) -> Self {
        for token in tokens {
            let Some(readings) = &mut self.readings else { break };
            match token.kind {
                TokenKind::Number(_) | TokenKind::Outcome(_) | TokenKind::ListEnd => {}
                TokenKind::Move(spelled) if readings.try_play(spelled) => {
                    self.plies += 1;
                    self.pawn_moves += usize::from(matches!(spelled, Spelled::Pawn { .. }));
                }
                _ if std::mem::take(&mut self.forgives_typo) => readings.skip_unknown_move(),
                _ => self.readings = None,
            }
        }
        self
    }

    /// Counts those tokens only if all of them are legal: a part may be so by chance.
    pub(in crate::read) fn play_whole(&mut self, tokens: &[Token]) {
        let after = self.clone().after(tokens);
        if after.is_legal() {
            *self = after;
        } else {
            self.readings = None;
        }
    }
}
