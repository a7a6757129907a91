//! What a puzzle and a mistake to try again have in common.

use std::fmt::Debug;

use quoridor_bot_api::Report;
use quoridor_rules::{Game, Move, Player};
use quoridor_session::Session;

use super::Place;
use crate::facing::Facing;

/// A position in which a person looks for the right move.
pub(crate) trait Problem: Debug + Send {
    /// The game as far as the board shows it.
    fn game(&self) -> &Game;

    fn facing(&self) -> Facing;

    fn title(&self) -> String;

    fn status(&self) -> Status;

    /// Takes the person's legal move.
    fn play(&mut self, mv: Move, session: &mut Session);

    /// Takes the analyst's report on the position after that move.
    fn judge(&mut self, report: &Report, session: &mut Session);

    /// Goes back before a move that was not right.
    fn take_back(&mut self);

    /// Goes back to where the right move is known, and gives that move.
    fn reveal(&mut self, session: &mut Session) -> Move;

    /// Whether another mistake of the same game follows.
    fn has_next(&self) -> bool {
        false
    }

    /// Goes on to that mistake.
    fn go_to_next(&mut self) {}

    fn place(&self) -> Place;

    /// Who looks for the move.
    fn solver(&self) -> Player;

    /// What to call them.
    fn solver_name(&self, _: &Session) -> String {
        "You".to_owned()
    }
}

/// How far the person has come with a problem.
pub(crate) enum Status {
    /// The person is to move, and is told this.
    ToMove(String),
    /// The analyst has to judge the person's move, with at most that many nodes.
    Judging(u64),
    /// The move was not right. The sentences say so, and the moves are what would follow.
    Wrong(Vec<String>, Vec<Move>),
    /// The move was right, and the sentences say so.
    Right(Vec<String>),
}

impl Status {
    /// Whether the person's try has been judged.
    pub(super) fn is_settled(&self) -> bool {
        matches!(self, Self::Wrong(..) | Self::Right(_))
    }
}
