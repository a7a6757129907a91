//! A record does not say who opened or how walls are named, so every possibility is played at once.

use quoridor_rules::{Game, Player, Position};

use super::tokens::{Token, TokenKind};
use crate::read::error::{ReadError, Reason};
use crate::spelling::Spelled;
use crate::{MoveError, Notation, Note};

/// One way to read a record: who opened and how walls are named, with the position reached so far.
#[derive(Clone, Debug)]
struct Reading {
    start: Position,
    position: Position,
    notation: Notation,
}

/// The readings in which all moves so far are legal, the preferred one first. There is always one.
#[derive(Clone, Debug)]
pub(super) struct Readings {
    alive: Vec<Reading>,
    /// Why no modern reading is left.
    modern_error: Option<ReadError>,
}

impl Readings {
    pub(super) fn new(starts: &[Position], notation: Option<Notation>) -> Self {
        let notations = [Notation::Modern, Notation::NorthWest].into_iter();
        let alive = (notations.filter(|&each| notation.is_none_or(|only| only == each)))
            .flat_map(|notation| {
                starts.iter().map(move |&start| Reading { start, position: start, notation })
            })
            .collect();
        Self { alive, modern_error: None }
    }

    pub(super) fn with_any_opener(start: Position, notation: Option<Notation>) -> Self {
        let mut starts: Vec<_> = start.players().map(|player| start.with_turn(player)).collect();
        starts.rotate_left(start.turn().index());
        Self::new(&starts, notation)
    }

    /// Makes player 1 the least likely opener, for a record that starts in the middle of a round.
    pub(super) fn prefer_other_openers(&mut self) {
        self.alive.sort_by_key(|each| {
            (each.notation != Notation::Modern, each.start.turn() == Player::One)
        });
    }

    pub(super) fn notation(&self) -> Notation {
        self.alive[0].notation
    }

    pub(super) fn start(&self) -> &Position {
        &self.alive[0].start
    }

    pub(super) fn position(&self) -> &Position {
        &self.alive[0].position
    }

    /// How many of the tokens come before a typo or an illegal move.
    pub(super) fn reach(mut self, tokens: &[Token]) -> usize {
        let is_legal = |token: &&Token| match token.kind {
            TokenKind::Move(spelled) => self.try_play(spelled),
            TokenKind::Number(_) | TokenKind::Outcome(_) | TokenKind::ListEnd => true,
            TokenKind::Word(_) | TokenKind::Tag(_) | TokenKind::Unclosed(_) => false,
        };
        tokens.iter().take_while(is_legal).count()
    }

    /// Plays the move in each reading that allows it, and drops the others. If none allows it, all
    /// stay as they were.
    fn try_play(&mut self, spelled: Spelled) -> bool {
        let mut kept = 0;
        for index in 0..self.alive.len() {
            let reading = &mut self.alive[index];
            if let Ok(mv) = spelled.resolve(&reading.position, reading.notation) {
                reading.position.play_unchecked(mv);
                self.alive.swap(kept, index);
                kept += 1;
            }
        }
        if kept > 0 {
            self.alive.truncate(kept);
        }
        kept > 0
    }

    /// Plays the move in each reading that allows it, or gives the reason of the one that got furthest.
    pub(super) fn play(
        &mut self,
        spelled: Spelled,
        line: u64,
        ply: usize,
    ) -> Result<(), ReadError> {
        let Reading { position, notation, .. } = self.alive[0];
        let is_legal = self.try_play(spelled);
        if is_legal && self.alive[0].notation == notation {
            return Ok(());
        }
        let Err(why) = spelled.resolve(&position, notation) else { return Ok(()) };
        let error = self.reason(spelled, why).at_ply(line, ply);
        if is_legal {
            self.modern_error = Some(error);
            return Ok(());
        }
        Err(error)
    }

    fn reason(&self, spelled: Spelled, why: MoveError) -> Reason {
        match &self.modern_error {
            Some(modern) => Reason::RefusedBothWays(spelled, why, Box::new(modern.clone())),
            None => Reason::Refused(spelled, why),
        }
    }

    /// The game of the preferred reading, given the moves that were played, and what to say of it.
    pub(super) fn game(&self, moves: &[Spelled]) -> (Game, Option<Note>) {
        let Reading { start, notation, .. } = self.alive[0];
        let mut game = Game::new(start);
        for spelled in moves {
            let played = spelled.resolve(game.position(), notation).map(|mv| game.play(mv));
            debug_assert_eq!(played, Ok(Ok(())));
        }
        let allows_other_notation = self.alive.iter().any(|other| other.notation != notation);
        let note = if self.modern_error.is_some() {
            Some(Note::NorthWest)
        } else if allows_other_notation && game.last_wall().is_some() {
            Some(Note::EitherNotation)
        } else {
            None
        };
        (game, note)
    }
}
