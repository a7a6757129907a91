//! The game, and what the bot has said so far about positions in and beside it.

use std::collections::HashMap;

use quoridor_rules::{Game, Move, Player, Position};

use crate::opinion::Opinion;

/// How hard the bot has looked at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Look {
    Glance,
    Close,
}

#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    /// `moves[i]` leads from `positions[i]` to `positions[i + 1]`.
    pub(crate) moves: Vec<Move>,
    pub(crate) positions: Vec<Position>,
    opinions: HashMap<Position, (Look, Opinion)>,
}

impl Evidence {
    pub(crate) fn new(game: &Game) -> Self {
        let (moves, positions) = (game.moves().to_vec(), game.positions().collect());
        Self { moves, positions, opinions: HashMap::new() }
    }

    pub(crate) fn add(&mut self, position: Position, look: Look, opinion: Opinion) {
        self.opinions.insert(position, (look, opinion));
    }

    /// Whether such a look at the position could still tell something new.
    pub(crate) fn lacks(&self, position: &Position, look: Look) -> bool {
        let suffices = |(had, opinion): &(Look, Opinion)| *had >= look || opinion.is_proven();
        position.winner().is_none() && !self.opinions.get(position).is_some_and(suffices)
    }

    pub(crate) fn chance(&self, position: &Position, player: Player) -> Option<f64> {
        if let Some(winner) = position.winner() {
            return Some(f64::from(winner == player));
        }
        let chance = self.opinion(position)?.chance();
        Some(if position.turn() == player { chance } else { 1.0 - chance })
    }

    /// The bot's choice in place of the move of that index, unless it is that move.
    pub(crate) fn alternative(&self, index: usize) -> Option<Move> {
        let (position, played) = (&self.positions[index], self.moves[index]);
        let choice = self.opinion(position)?.choice;
        (choice != played && position.check(choice).is_ok()).then_some(choice)
    }

    /// The moves that the bot expects from a position.
    pub(crate) fn line(&self, position: Position) -> impl Iterator<Item = Move> {
        self.opinion(&position).into_iter().flat_map(move |opinion| opinion.line(position))
    }

    fn opinion(&self, position: &Position) -> Option<&Opinion> {
        self.opinions.get(position).map(|(_, opinion)| opinion)
    }
}
